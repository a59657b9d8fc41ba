/** Finds what is private in text, and hides it. Each rule takes time linear in the text. */
@NullMarked
package dev.inquest.report.redact;

import org.jspecify.annotations.NullMarked;
