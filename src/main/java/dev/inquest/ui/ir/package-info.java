/** The IR pane: text, outline, references and the control-flow graph. */
@NullMarked
package dev.inquest.ui.ir;

import org.jspecify.annotations.NullMarked;
