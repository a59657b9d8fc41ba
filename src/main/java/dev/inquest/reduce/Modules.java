package dev.inquest.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Grammar;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.PendingEdits;
import dev.inquest.reduce.syntax.Token;
import dev.inquest.reduce.syntax.TokenRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Makes one file of a Rust crate. */
public final class Modules {
  private final Predicate<Path> readable;
  private final Set<Path> open = new HashSet<>();

  private Modules(Predicate<Path> readable) {
    this.readable = readable;
  }

  /**
   * The crate with the text of each module in place of its declaration.
   *
   * @param dependencies the root files of crates that are to become modules too, by name
   * @param readable which files a {@code #[path]} may name
   */
  public static String inline(Path root, Map<String, Path> dependencies, Predicate<Path> readable)
      throws IOException {
    var modules = new Modules(readable);
    Code crate = modules.read(root, folder(root));
    var edit = repath(crate, dependencies.keySet(), "crate");
    for (var dependency : dependencies.entrySet()) {
      Code code = modules.read(dependency.getValue(), folder(dependency.getValue()));
      String name = dependency.getKey();
      edit.insert(crate.size(), crate.lex("pub mod " + name + " {"))
          .insert(
              crate.size(),
              repath(code, dependencies.keySet(), "crate::" + name)
                  .applyTo(new TokenRange(0, code.size())))
          .insert(crate.size(), crate.lex("}"));
    }
    return new PendingEdits(crate).with(List.of(edit)).code().layout().text();
  }

  /** Rewrites the paths that start at a crate, now that each is a module of the first. */
  private static Edit repath(Code code, Set<String> crates, String own) {
    var edit = new Edit(code);
    for (int at : code.places("crate")) {
      if (code.is(at + 1, "::")) {
        edit.replace(new TokenRange(at, at), own);
      } else if (code.is(at - 1, "extern") && crates.contains(code.text(at + 1))) {
        edit.delete(code.uses().itemAt(at));
      }
    }
    for (String name : crates) {
      for (int at : code.places(name)) {
        if (code.is(at + 1, "::") && !(code.is(at - 1, "::") && code.isName(at - 2))) {
          edit.replace(new TokenRange(code.is(at - 1, "::") ? at - 1 : at, at), "crate::" + name);
        }
      }
    }
    return edit;
  }

  /** The modules that {@code file} declares lie in {@code children}. */
  private Code read(Path file, Path children) throws IOException {
    Code code = Code.of(Files.readString(file, ISO_8859_1), Grammar.RUST);
    var edit = new Edit(code);
    for (String macro : List.of("include", "include_str", "include_bytes")) {
      for (int at : code.places(macro)) {
        if (code.is(at + 1, "!") && code.text(at + 3).matches("\"[\\w./-]++\"")) {
          Path named = folder(file).resolve(code.text(at + 3).replace("\"", ""));
          edit.replace(
              new TokenRange(at + 3, at + 3),
              "r#\"" + new String(named.toString().getBytes(UTF_8), ISO_8859_1) + "\"#");
        }
      }
    }
    open.add(file.toRealPath());
    expand(code, code.outline(), folder(file), children, edit);
    open.remove(file.toRealPath());
    return new PendingEdits(code).with(List.of(edit)).code();
  }

  private void expand(Code code, Item parent, Path beside, Path children, Edit edit)
      throws IOException {
    for (Item item : parent.children) {
      if (item.kind() != Item.Kind.NAMESPACE || item.name() < 0) {
        continue;
      }
      String name = code.text(item.name()).replaceFirst("^r#", "");
      List<Integer> attribute =
          code.places("path", new TokenRange(item.range().first(), item.name() - 1));
      int literal = attribute.isEmpty() ? -1 : attribute.getFirst() + 2;
      boolean placed = code.is(literal, Token.Kind.STRING) && code.is(literal - 3, "[");
      Path given =
          placed
              ? beside.resolve(code.text(literal).replaceAll("\"|\\x00", ""))
              : children.resolve(name);
      if (item.body() >= 0) {
        expand(code, item, given, given, edit);
        continue;
      }
      Path sibling = children.resolve(name + ".rs");
      Path file = placed ? given : Files.exists(sibling) ? sibling : given.resolve("mod.rs");
      if (Files.isRegularFile(file)
          && readable.test(file.toRealPath())
          && !open.contains(file.toRealPath())) {
        Code inner = read(file, placed ? folder(file) : given);
        var tokens = new ArrayList<>(code.lex("{"));
        tokens.addAll(inner.tokens(new TokenRange(0, inner.size() - 1)));
        tokens.addAll(code.lex("}"));
        edit.replace(new TokenRange(item.range().last(), item.range().last()), tokens);
      }
    }
  }

  private static Path folder(Path file) {
    return Objects.requireNonNull(file.toAbsolutePath().getParent());
  }
}
