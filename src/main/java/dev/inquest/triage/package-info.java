/** Says what failures mean: the frame to blame, the signature, the headline and the findings. */
@NullMarked
package dev.inquest.triage;

import org.jspecify.annotations.NullMarked;
