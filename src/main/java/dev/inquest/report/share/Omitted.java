package dev.inquest.report.share;

import dev.inquest.model.Case;
import dev.inquest.model.Span;
import java.util.List;
import java.util.function.Predicate;

/**
 * A case without the sections that the user has switched off. Its logs still hold those sections'
 * lines.
 *
 * @param failure where the chosen failure now is in the list
 * @param spans where the omitted facts were read
 * @param repeats whether a line elsewhere repeats one of them
 */
public record Omitted(Case rest, int failure, List<Span> spans, Predicate<String> repeats) {}
