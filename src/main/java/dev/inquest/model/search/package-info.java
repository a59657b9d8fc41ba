/** What searches tell their clients: probes, verdicts and conclusions. */
@NullMarked
package dev.inquest.model.search;

import org.jspecify.annotations.NullMarked;
