package dev.inquest.cases;

import dev.inquest.model.Case;
import dev.inquest.platform.AtomicFiles;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A case with a value in every field of the model, and every constant somewhere. Run it to write
 * the fixture of a new version of the format.
 */
final class FullCase {
  static final Path FOLDER = Path.of("src/test/resources/saved-cases");

  private final Map<Class<?>, Integer> constantsUsed = new HashMap<>();
  private final Set<Class<?>> open = new HashSet<>();

  static void main() throws IOException, ReflectiveOperationException {
    Case subject = make();
    AtomicFiles.write(fixture(CaseFormat.VERSION), out -> CaseFormat.write(subject, out));
  }

  static Path fixture(int version) {
    return FOLDER.resolve("version-" + version + ".json");
  }

  static Case make() throws ReflectiveOperationException {
    return (Case) new FullCase().record(Case.class);
  }

  private Object value(Type type, String name) throws ReflectiveOperationException {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return generic.getRawType() == Map.class
          ? Map.of("key", value(arguments[1], name))
          : list((Class<?>) arguments[0], name);
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isEnum()) {
      Object[] constants = plain.getEnumConstants();
      return constants[(constantsUsed.merge(plain, 1, Integer::sum) - 1) % constants.length];
    }
    return switch (plain.getSimpleName()) {
      case "String" -> name;
      case "Integer", "int" -> name.equals("blame") ? 0 : 7;
      case "Long", "long" -> 0x7fff_0000_0001L;
      case "double" -> 1.5;
      case "boolean" -> true;
      case "Instant" -> Instant.parse("2027-01-01T10:00:00.123456789Z");
      default -> record(plain);
    };
  }

  private List<Object> list(Class<?> item, String name) throws ReflectiveOperationException {
    var items = new ArrayList<Object>();
    if (item.isSealed()) {
      for (Class<?> kind : item.getPermittedSubclasses()) {
        items.addAll(list(kind, name));
      }
      return items;
    }
    do {
      items.add(value(item, name));
    } while (item.isRecord()
        && Arrays.stream(item.getRecordComponents()).anyMatch(this::hasUnused));
    return items;
  }

  private boolean hasUnused(RecordComponent component) {
    Class<?> type = component.getType();
    return type.isEnum() && constantsUsed.getOrDefault(type, 0) < type.getEnumConstants().length;
  }

  /** A record that holds its own kind, as a frame does, holds it one level deep. */
  private Object record(Class<?> type) throws ReflectiveOperationException {
    boolean outermost = open.add(type);
    RecordComponent[] components = type.getRecordComponents();
    @Nullable Object[] values = new Object[components.length];
    for (int i = 0; i < values.length; i++) {
      if (outermost || components[i].getType() != type) {
        values[i] = value(components[i].getGenericType(), components[i].getName());
      }
    }
    if (outermost) {
      open.remove(type);
    }
    var types = Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
    return type.getDeclaredConstructor(types).newInstance(values);
  }
}
