package dev.inquest.reduce.steps;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Grammar;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.Item.Kind;
import dev.inquest.reduce.syntax.Token;
import dev.inquest.reduce.syntax.TokenRange;
import dev.inquest.reduce.syntax.Tree.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Steps on the syntax tree, largest node first: delete an optional one, replace one by the simplest
 * of its sort, or by one of that sort inside it.
 */
public final class Subtrees {
  private static final int MOST_HOISTED = 5;

  private enum Sort {
    EXPRESSION,
    TYPE,
    STATEMENT,
    DECLARATOR,
    PATTERN,
    NONE
  }

  private static final Set<String> LISTS =
      Set.of(
          "argument_list",
          "parameter_list",
          "template_argument_list",
          "template_parameter_list",
          "initializer_list",
          "base_class_clause",
          "field_initializer_list",
          "lambda_capture_specifier",
          "arguments",
          "parameters",
          "type_arguments",
          "type_parameters",
          "closure_parameters",
          "where_clause",
          "tuple_expression",
          "tuple_type",
          "array_expression",
          "ordered_field_declaration_list",
          "tuple_pattern",
          "trait_bounds");
  private static final Set<String> OPTIONAL =
      Set.of(
          "base_class_clause",
          "field_initializer_list",
          "trailing_return_type",
          "else_clause",
          "template_argument_list",
          "ref_qualifier",
          "requires_clause",
          "throw_specifier",
          "bitfield_clause",
          "gnu_asm_expression",
          "abstract_reference_declarator",
          "abstract_pointer_declarator",
          "abstract_function_declarator",
          "type_arguments",
          "type_parameters",
          "trait_bounds",
          "where_clause",
          "function_modifiers",
          "for_lifetimes",
          "lifetime",
          "ordered_field_declaration_list",
          "initializer_list");
  private static final Set<String> TYPES =
      Set.of(
          "type_identifier",
          "sized_type_specifier",
          "type_descriptor",
          "decltype",
          "scoped_type_identifier",
          "placeholder_type_specifier",
          "higher_ranked_trait_bound");
  private static final Set<String> EXPRESSIONS =
      Set.of(
          "identifier",
          "scoped_identifier",
          "initializer_list",
          "macro_invocation",
          "block",
          "template_function",
          "generic_function",
          "concatenated_string",
          "self",
          "this",
          "unsafe_block",
          "async_block");

  private final Code code;
  private final boolean rust;
  private final List<List<Edit>> edits = new ArrayList<>();

  private Subtrees(Code code) {
    this.code = code;
    rust = code.grammar == Grammar.RUST;
  }

  public static List<List<Edit>> of(Code code, Node root) {
    record Place(Node node, Node parent) {}
    var steps = new Subtrees(code);
    var queue =
        new PriorityQueue<Place>(Comparator.comparingInt(place -> -place.node().range().size()));
    root.children().forEach(child -> queue.add(new Place(child, root)));
    for (Place place; (place = queue.poll()) != null; ) {
      steps.delete(place.node(), place.parent());
      steps.simplify(place.node(), place.parent());
      for (Node child : place.node().children()) {
        queue.add(new Place(child, place.node()));
      }
    }
    return steps.edits;
  }

  private Edit edit() {
    var edit = new Edit(code);
    edits.add(List.of(edit));
    return edit;
  }

  private void delete(Node node, Node parent) {
    int first = node.range().first();
    int last = node.range().last();
    String field = node.field();
    Item item = code.uses().itemAt(first);
    if (parent.children().size() == 1
        && parent.type().matches("for_lifetimes|type_\\w++|trait_bounds|where_clause")) {
      // The list goes as a whole.
      return;
    } else if (LISTS.contains(parent.type())) {
      if (isNamedElsewhere(node, parent, item)) {
        return;
      } else if (code.is(last + 1, "+") || code.is(first - 1, "+")) {
        edit()
            .delete(
                code.is(last + 1, "+")
                    ? new TokenRange(first, last + 1)
                    : new TokenRange(first - 1, last));
      } else {
        edit().deleteElement(node.range());
      }
    } else if (code.isAny(first - 1, "=", "->", ":")
        && field.matches("default_\\w++|return_type")) {
      edit().delete(first - 1, last);
    } else if (parent.type().equals("let_declaration") && code.isAny(first - 1, "=", ":")) {
      edit().delete(first - 1, last);
    } else if (OPTIONAL.contains(node.type()) && !node.range().equals(item.range())) {
      if (first != item.generics() || node.range().size() == 2) {
        edit().delete(code.is(first - 1, "::") ? first - 1 : first, last);
      }
    } else if (parent.type().equals("for_statement") && !field.equals("body")) {
      edit().delete(first, code.is(last, ";") ? last - 1 : last);
    }
    if (!rust && node.type().endsWith("parameter_declaration")) {
      int name = code.parameterName(node.range());
      if (name >= 0 && code.places(code.text(name), item.range()).size() == 1) {
        edit().delete(name, name);
      }
    }
    if (rust && node.type().equals("field_declaration_list") && node.range().size() == 2) {
      edit().replace(node.range(), ";");
    }
  }

  private boolean isNamedElsewhere(Node node, Node list, Item item) {
    int name = list.type().contains("parameter") ? code.parameterName(node.range()) : -1;
    return name >= 0
        && !code.is(name, "self")
        && code.places(code.text(name), item.range()).size() > 1
        && (!rust || list.type().equals("type_parameters") || code.is(name + 1, ":"));
  }

  private void simplify(Node node, Node parent) {
    Sort sort = sort(node, parent);
    TokenRange range = node.range();
    if (sort == Sort.NONE || (range.equals(parent.range()) && sort(parent, parent) == sort)) {
      return;
    }
    if (node.field().equals("function")
        && !node.type().matches("paren.*|.*(?:qualified|scoped)_identifier")) {
      return;
    }
    boolean callee = node.field().equals("function");
    for (String simplest : callee ? List.<String>of() : simplest(sort, node, parent)) {
      int size = code.lex(simplest).size();
      if (size < range.size() || (code.isName(range.first()) && size <= (rust ? 2 : 1))) {
        edit().replace(range, simplest);
      }
    }
    var inner = new ArrayList<Node>();
    below(node, sort, range, inner);
    if (sort == Sort.STATEMENT && node.type().equals("compound_statement")) {
      if (parent.type().equals("compound_statement")
          || (inner.size() == 1
              && node.children().size() == 1
              && parent.type().matches(".*(?:statement|loop|clause)"))) {
        edit().hoist(range, code.inside(range.first()));
      }
      return;
    }
    if (node.type().equals("block") && !node.field().isEmpty()) {
      return;
    }
    if (node.type().equals("block") && parent.type().matches("block|expression_statement")) {
      edit().hoist(range, code.inside(range.first()));
    }
    inner.stream().limit(MOST_HOISTED).forEach(part -> edit().hoist(range, part.range()));
    if (sort == Sort.STATEMENT || node.type().equals("let_declaration")) {
      valueAlone(node);
    }
    if (code.is(range.last(), Token.Kind.NAME)
        && code.pathStart(range.last()) == range.first()
        && range.size() > 1) {
      edit().delete(range.first(), range.last() - 1);
    }
  }

  /** Of {@code return e;}, {@code T x = e;} or {@code if (e) s}, just {@code e;}. */
  private void valueAlone(Node statement) {
    var values = new ArrayList<Node>();
    below(statement, Sort.EXPRESSION, statement.range(), values);
    TokenRange range = statement.range();
    for (Node value : values.subList(0, Math.min(2, values.size()))) {
      if (value.range().size() > 1 && value.range().size() + 1 < range.size()) {
        edit()
            .delete(range.first(), value.range().first() - 1)
            .replace(new TokenRange(value.range().last() + 1, range.last()), ";");
      }
    }
  }

  private List<String> simplest(Sort sort, Node node, Node parent) {
    return switch (sort) {
      case EXPRESSION -> {
        boolean discarded = parent.type().equals("expression_statement");
        if (discarded
            || (node.field().equals("left") && parent.type().contains("assign"))
            || node.field().equals("body")) {
          yield List.of();
        }
        if (rust) {
          yield node.range().size() > 3 ? List.of("()", "loop {}", "0") : List.of("()", "0");
        }
        boolean converted = parent.type().matches("argument_list|return_statement|init_declarator");
        yield converted && code.grammar == Grammar.CPP
            ? List.of("0", "{}")
            : parent.type().startsWith("binary") ? List.of("0", "1") : List.of("0");
      }
      case TYPE -> {
        if (rust) {
          yield node.field().equals("trait") || parent.type().equals("trait_bounds")
              ? List.of("Sized")
              : List.of("()");
        }
        boolean returned =
            code.uses().itemAt(node.range().first()).kind() == Kind.FUNCTION
                && parent.type().matches("function_definition|(?:field_)?declaration");
        yield returned ? List.of("void", "int") : List.of("int");
      }
      case PATTERN -> List.of("_");
      default -> List.of();
    };
  }

  /** The nearest nodes of a sort inside this one. */
  private void below(Node node, Sort sort, TokenRange whole, List<Node> found) {
    for (Node child : node.children()) {
      boolean plainCallee =
          child.field().equals("function") && !child.type().equals("field_expression");
      if (plainCallee && sort == Sort.EXPRESSION && !child.type().matches("lambda.*|paren.*")) {
        continue;
      }
      boolean passedOver =
          child.range().equals(whole)
              || child.field().equals("function")
              || (code.opens(child.range().last() + 1, "<") && sort == Sort.TYPE);
      if (sort(child, node) == sort && !passedOver) {
        found.add(child);
      } else {
        below(child, sort, whole, found);
      }
    }
  }

  private Sort sort(Node node, Node parent) {
    String type = node.type();
    String field = node.field();
    if (field.equals("declarator")
        || type.endsWith("declarator")
        || parent.type().equals("reference_declarator")) {
      return type.matches("(?:function|init)_declarator") ? Sort.NONE : Sort.DECLARATOR;
    }
    if (field.equals("pattern") || type.endsWith("_pattern")) {
      return Sort.PATTERN;
    }
    if (field.matches("name|path|scope|macro")
        || code.opens(node.range().last() + 1, "<")
        || parent
            .type()
            .matches(
                "token_tree.*|attribute|use_.*|type_parameters|.*type_parameter.*declaration|struct_expression")) {
      return Sort.NONE;
    }
    if (TYPES.contains(type)
        || (type.endsWith("_type") && !type.equals("trailing_return_type"))
        || (field.equals("type") && !type.endsWith("specifier"))) {
      return Sort.TYPE;
    }
    if (EXPRESSIONS.contains(type)
        || type.matches(".*_(?:expression|literal)|qualified_identifier")) {
      return Sort.EXPRESSION;
    }
    boolean local = type.equals("declaration") && parent.type().equals("compound_statement");
    return local || type.matches(".*_statement|for_range_loop|let_declaration")
        ? Sort.STATEMENT
        : Sort.NONE;
  }

  /** Where tree-sitter found no tree. */
  public static Stream<TokenRange> unparsed(Node node) {
    return node.type().equals("ERROR")
        ? Stream.of(node.range())
        : node.children().stream().flatMap(Subtrees::unparsed);
  }
}
