/** Cases in the window. */
@NullMarked
package dev.inquest.ui.cases;

import org.jspecify.annotations.NullMarked;
