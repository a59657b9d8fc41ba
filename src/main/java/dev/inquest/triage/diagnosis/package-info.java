/** What kind of bug a fault, a sanitizer's report or a hang shows, in a programmer's words. */
@NullMarked
package dev.inquest.triage.diagnosis;

import org.jspecify.annotations.NullMarked;
