package dev.inquest.bisect.suspects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class HunkTest {
  @Property(seed = "1", tries = 300)
  void theHunksTurnTheOldTextIntoTheNewAndAreSmall(
      @ForAll long seed,
      @ForAll @IntRange(max = 2000) int size,
      @ForAll @IntRange(max = 12) int edits) {
    var random = new Random(seed + size);
    var lines = new ArrayList<String>();
    random.ints(size, 0, 5000).forEach(n -> lines.add(n % 7 == 0 ? "}" : "  call(" + n + ");"));
    String before = String.join("\n", lines);
    for (int i = 0; i < edits; i++) {
      int at = random.nextInt(lines.size() + 1);
      lines.subList(at, Math.min(lines.size(), at + random.nextInt(3))).clear();
      lines.add(at, "changed(" + i + ");");
    }
    String after = String.join("\n", lines);

    var patched = new StringBuilder();
    int at = 0;
    int changed = 0;
    for (Hunk hunk : Hunk.between(before.getBytes(ISO_8859_1), after.getBytes(ISO_8859_1))) {
      patched.append(before, at, hunk.oldStart()).append(after, hunk.newStart(), hunk.newEnd());
      at = hunk.oldEnd();
      changed += hunk.oldEnd() - hunk.oldStart();
    }
    assertThat(patched + before.substring(at)).isEqualTo(after);
    assertThat(changed).isLessThanOrEqualTo(100 * edits);
  }
}
