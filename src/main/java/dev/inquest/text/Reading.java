package dev.inquest.text;

import dev.inquest.model.Analysis;
import dev.inquest.model.Excerpt;
import java.util.List;

/**
 * What a text holds.
 *
 * @param analysis its failures, with no blame or signature yet, and its command lines
 * @param prose the cleaned lines that are neither, in order; of a long log, those near an anchor
 */
public record Reading(Analysis analysis, List<Excerpt> prose) {}
