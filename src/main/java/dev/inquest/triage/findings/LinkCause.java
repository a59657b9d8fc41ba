package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import dev.inquest.model.Symbol;
import dev.inquest.triage.signature.LinkProblem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Failed links whose error, or whose undefined symbol, gives away the cause. */
final class LinkCause {
  static final String ID = "link-cause";

  private record Cause(String sign, String message, String nextStep) {}

  private static final List<Cause> CAUSES =
      List.of(
          new Cause(
              "^_*+(?:[atm]|ub)san_",
              "Code built with a sanitizer is linked without its run-time library.",
              "Give the link the same -fsanitize= option as the compilation."),
          new Cause(
              "^_*+(?:gxx_personality_v0|cxa_(?:throw|begin_catch|allocate_exception))$|^operator"
                  + " (?:new|delete)",
              "The C++ run-time library is not linked.",
              "Link with clang++ or g++, not with the C driver."),
          new Cause(
              "^vtable for (?!__cxxabiv1)",
              "A class's vtable is missing; it is emitted with the first virtual function that is"
                  + " not inline.",
              "Define that function and link its file. For a Qt class, run moc again."),
          new Cause(
              "^typeinfo for ",
              "A class's type information is missing, as when its library was built with"
                  + " -fno-rtti.",
              "Build both sides with the same RTTI setting, and check that its virtual functions"
                  + " are defined."),
          new Cause(
              "^_?main$",
              "No file in the link defines main.",
              "Add the file that does, or pass -c or -shared if no program was meant."));

  /** By how {@link LinkProblem} starts. */
  private static final List<Cause> PROBLEMS =
      List.of(
          new Cause(
              LinkProblem.MISSING,
              "A library was not found on the search path.",
              "Check that it is installed or built for this target, and that its folder is on the"
                  + " search path."),
          new Cause(
              LinkProblem.NOT_PIC,
              "Code compiled without -fPIC is linked into a shared library or PIE.",
              "Compile the object that the error names with -fPIC, or link a program with"
                  + " -no-pie."),
          new Cause(
              LinkProblem.OUT_OF_RANGE,
              "A relocation is out of range of its target.",
              "Look in the link map for what grew or moved; try a larger -mcmodel, or -fPIC for"
                  + " -fpic."));

  private LinkCause() {}

  static Optional<Finding> find(FailureContext context) {
    String problem = LinkProblem.of(context.failure());
    for (Cause cause : PROBLEMS) {
      if (problem.startsWith(cause.sign())) {
        return Optional.of(
            new Finding(ID, cause.message(), cause.nextStep(), context.evidence(), Map.of()));
      }
    }
    List<Symbol> undefined =
        context.failure().symbols().stream()
            .filter(s -> s.role() == Symbol.Role.UNDEFINED)
            .toList();
    for (Cause cause : undefined.isEmpty() ? List.<Cause>of() : CAUSES) {
      Pattern name = Pattern.compile(cause.sign());
      for (Symbol symbol : undefined) {
        if (name.matcher(symbol.demangled()).find()) {
          var evidence = List.of(new Excerpt(symbol.demangled(), symbol.span()));
          return Optional.of(
              new Finding(ID, cause.message(), cause.nextStep(), evidence, Map.of()));
        }
      }
    }
    return Optional.empty();
  }
}
