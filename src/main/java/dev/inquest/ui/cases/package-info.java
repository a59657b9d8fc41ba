/** The case list, saving as the user works, notes, similar cases, and sorting a batch of logs. */
@NullMarked
package dev.inquest.ui.cases;

import org.jspecify.annotations.NullMarked;
