package dev.inquest.dump.core;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Identity;
import dev.inquest.dump.snapshot.Memory;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class FirstPageTest {
  @Test
  void libraryRewrittenByBoltIsStillAModuleWithABuildId() {
    byte[] id = {1, 2, 3, 4, 5, 6, 7, 8};
    var page = ByteBuffer.allocate(4096).order(LITTLE_ENDIAN);
    page.put(new byte[] {0x7f, 'E', 'L', 'F', 2, 1})
        .putLong(32, 0x500_0000)
        .putShort(56, (short) 11);
    page.position(0x2a8)
        .putInt(4)
        .putInt(id.length)
        .putInt(3)
        .put(new byte[] {'G', 'N', 'U', 0})
        .put(id);
    var memory = new Memory(Bytes.of(page.array()), List.of(new Memory.Range(0x7000, 4096, 0)));

    assertThat(FirstPage.at(memory, 0x7000)).isEqualTo(new FirstPage(Identity.ofBuildId(id), 0));
    assertThat(FirstPage.at(memory, 0x7100)).isNull();
  }
}
