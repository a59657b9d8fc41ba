/** Things that a triager should know, one rule to a file. */
@NullMarked
package dev.inquest.triage.findings;

import org.jspecify.annotations.NullMarked;
