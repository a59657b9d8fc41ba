package dev.inquest.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.cases.Sample;
import dev.inquest.model.CallStack;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.platform.Json;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Scripts rely on these names. */
class JsonTest {
  @Test
  void anAnalysis() {
    Frame frame =
        Frame.builder()
            .address(-16L)
            .module("clang")
            .offset(0x2aL)
            .function("f()")
            .location(new Location("a.cpp", 3, null))
            .inlined(true)
            .build();
    var subject =
        Sample.of(
            Sample.crash("Operand is no vector")
                .pass("SROA")
                .stacks(List.of(CallStack.of("main", List.of(frame))))
                .build());
    var out = new ByteArrayOutputStream();
    AnalysisJson.write(subject, out);
    assertSame(
        out,
        """
        {"schema": 1,
         "failures": [{
           "kind": "compiler-crash",
           "tool": {"name": "clang", "version": "19.1.7", "target": "x86_64-pc-linux-gnu"},
           "message": "Operand is no vector", "pass": "SROA", "symbols": [], "ir": [],
           "stacks": [{"title": "main", "frames": [
             {"address": "0xfffffffffffffff0", "module": "clang", "offset": "0x2a",
              "function": "f()", "file": "a.cpp", "line": 3, "inlined": true}]}],
           "blame": 0, "signature": "Operand is no vector"}],
         "commands": [], "findings": [], "inputs": []}
        """);
  }

  @Test
  void aSearch() {
    var out = new ByteArrayOutputStream();
    SearchJson.write(Investigated.saying("x").results().getFirst(), out);
    assertSame(
        out,
        """
        {"schema": 1, "run": "run", "space": "commits", "outcome": "found", "summary": "x",
         "culprit": "x", "needed": ["x"], "command": {"program": "clang", "arguments": ["x"]},
         "commits": [{"hash": "%s", "subject": "x", "author": "x",
                      "time": "1970-01-01T00:00:00Z", "pullRequest": 12}],
         "probes": [{"point": "x", "verdict": "bad", "outcome": "failed", "reason": "fails: x", "seconds": 1.0}]}
        """
            .formatted(Investigated.HASH));
  }

  private static void assertSame(ByteArrayOutputStream out, String expected) {
    assertThat(Json.MAPPER.readTree(out.toByteArray())).isEqualTo(Json.MAPPER.readTree(expected));
  }
}
