package dev.inquest.cases;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Walks the records, lists and maps of the model. It goes by reflection so that a field added later
 * cannot escape redaction or checking.
 */
public final class ModelTree {
  private static final ClassValue<RecordComponent[]> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
          return type.getRecordComponents();
        }
      };

  private static final ClassValue<List<RecordComponent>> REQUIRED =
      new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
          return Arrays.stream(COMPONENTS.get(type))
              .filter(part -> !part.getAnnotatedType().isAnnotationPresent(Nullable.class))
              .toList();
        }
      };

  private static final ClassValue<Constructor<?>> CONSTRUCTORS =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          var parts = Arrays.stream(COMPONENTS.get(type)).map(RecordComponent::getType);
          try {
            return type.getDeclaredConstructor(parts.toArray(Class<?>[]::new));
          } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
          }
        }
      };

  private ModelTree() {}

  public interface Rewriter {
    /** What takes the node's place, or null to rewrite its parts. */
    @Nullable Object replace(Object node);
  }

  /** Shows every node to the visitor, parents first. */
  public static void visit(@Nullable Object node, Consumer<Object> visitor) {
    if (node == null) {
      return;
    }
    visitor.accept(node);
    switch (node) {
      case List<?> list -> list.forEach(item -> visit(item, visitor));
      case Map<?, ?> map ->
          map.forEach(
              (key, value) -> {
                visit(key, visitor);
                visit(value, visitor);
              });
      case Record record -> {
        for (RecordComponent component : COMPONENTS.get(record.getClass())) {
          visit(read(record, component), visitor);
        }
      }
      default -> {}
    }
  }

  @SuppressWarnings("unchecked") // A rewriter keeps each node's type.
  public static <T> T rewrite(T node, Rewriter rewriter) {
    Object replacement = rewriter.replace(node);
    return replacement != null ? (T) replacement : rewriteParts(node, rewriter);
  }

  @SuppressWarnings("unchecked")
  public static <T> T rewriteParts(T node, Rewriter rewriter) {
    return (T)
        switch (node) {
          case List<?> list -> {
            var copy = new ArrayList<Object>(list.size());
            list.forEach(item -> copy.add(rewrite(item, rewriter)));
            yield Collections.unmodifiableList(copy);
          }
          case Map<?, ?> map -> {
            var copy = new LinkedHashMap<Object, Object>();
            map.forEach((key, value) -> copy.put(rewrite(key, rewriter), rewrite(value, rewriter)));
            yield Collections.unmodifiableMap(copy);
          }
          case Record record -> rebuild(record, part -> rewrite(part, rewriter));
          default -> node;
        };
  }

  /** Every node of that type, parents first. */
  public static <T> List<T> all(Object root, Class<T> type) {
    var found = new ArrayList<T>();
    visit(
        root,
        node -> {
          if (type.isInstance(node)) {
            found.add(type.cast(node));
          }
        });
    return found;
  }

  /**
   * Takes the unwanted records out of their lists, and empties the optional fields that hold one.
   */
  public static <T> T without(T root, Predicate<Object> unwanted) {
    return rewrite(
        root,
        node ->
            switch (node) {
              case List<?> list ->
                  list.stream()
                      .filter(item -> !unwanted.test(item))
                      .map(item -> without(item, unwanted))
                      .toList();
              case Record record ->
                  rebuild(record, part -> unwanted.test(part) ? null : without(part, unwanted));
              default -> null;
            });
  }

  /** The first field under {@code root} that is null though it may not be, if there is one. */
  static @Nullable String firstMissing(Record root) {
    var missing = new ArrayList<String>();
    visit(
        root,
        node -> {
          if (node instanceof Record record) {
            for (RecordComponent component : REQUIRED.get(record.getClass())) {
              if (read(record, component) == null) {
                missing.add(component.getName());
              }
            }
          }
        });
    return missing.isEmpty() ? null : missing.getFirst();
  }

  private static Object rebuild(Record record, Function<Object, @Nullable Object> change) {
    RecordComponent[] components = COMPONENTS.get(record.getClass());
    @Nullable Object[] values = new Object[components.length];
    for (int i = 0; i < values.length; i++) {
      Object value = read(record, components[i]);
      values[i] = value == null ? null : change.apply(value);
    }
    try {
      return CONSTRUCTORS.get(record.getClass()).newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static @Nullable Object read(Record record, RecordComponent component) {
    try {
      return component.getAccessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
