package dev.inquest.dump.unwind;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.Pe;
import dev.inquest.binary.PeFunctions;
import dev.inquest.binary.PeFunctions.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The unwind data of Windows for arm64. Each step matches one instruction, so within a prologue or
 * an epilogue it is a matter of counting which steps still need undoing.
 */
final class WindowsArm64Table implements UnwindTable {
  private static final int PACKED_FRAGMENT = 2;

  private final Pe pe;
  private final PeFunctions functions;

  WindowsArm64Table(Pe pe) {
    this.pe = pe;
    this.functions = pe.functions();
  }

  @Override
  public @Nullable Caller caller(Activation frame, long base) {
    long rva = frame.instruction() - base;
    Entry function = functions.at(rva).orElse(null);
    if (function == null) {
      return frame.interrupted() ? Caller.afterReturn(frame, frame.registers()) : null;
    }
    long done = (rva - function.start()) / 4;
    long length = (function.end() - function.start()) / 4;
    List<Arm64Step> steps =
        (function.unwind() & 3) == 0
            ? described(pe.bytesAt(pe.imageBase() + function.unwind()), done, length)
            : packed(function.unwind(), done, length);
    return Arm64Step.undo(steps, frame);
  }

  private static List<Arm64Step> packed(long data, long done, long length) {
    List<Arm64Step> prologue = Arm64Packed.steps(data, false);
    if ((data & 3) == PACKED_FRAGMENT) {
      return prologue;
    } else if (done < prologue.size()) {
      return skip(prologue, prologue.size() - done);
    }
    List<Arm64Step> epilogue = Arm64Packed.steps(data, true);
    long start = length - 1 - epilogue.size();
    return done >= start ? skip(epilogue, done - start) : prologue;
  }

  private static List<Arm64Step> described(Bytes data, long done, long length) {
    var in = new Cursor(data, 0);
    // The header's bit fields: E (21), the epilogue count (22 to 26), code words (27 to 31).
    int header = in.i32();
    boolean oneEpilogue = (header >> 21 & 1) != 0;
    int epilogues = header >> 22 & 31;
    int codeWords = header >>> 27;
    if (epilogues == 0 && codeWords == 0) {
      epilogues = in.u16();
      codeWords = in.u16() & 0xff;
    }
    Bytes scopes = in.take(oneEpilogue ? 0 : 4L * epilogues);
    Bytes codes = in.take(4L * codeWords);
    Arm64Codes prologue = Arm64Codes.read(codes, 0);
    if (done < prologue.own()) {
      return skip(prologue.steps(), prologue.own() - done);
    }
    if (oneEpilogue) {
      // The count is then the index of its codes, and it ends the function.
      Arm64Codes epilogue = Arm64Codes.read(codes, epilogues);
      long start = length - 1 - epilogue.own();
      return done >= start ? skip(epilogue.steps(), done - start) : prologue.steps();
    }
    // An epilogue scope: its start in instructions (0 to 17), the index of its codes (22 to 31).
    for (long at = scopes.size() - 4; at >= 0; at -= 4) {
      long start = scopes.u32(at) & 0x3ffff;
      if (start <= done) {
        Arm64Codes epilogue = Arm64Codes.read(codes, scopes.u32(at) >> 22);
        return done - start <= epilogue.own()
            ? skip(epilogue.steps(), done - start)
            : prologue.steps();
      }
    }
    return prologue.steps();
  }

  private static List<Arm64Step> skip(List<Arm64Step> steps, long count) {
    return steps.subList((int) Math.min(count, steps.size()), steps.size());
  }
}
