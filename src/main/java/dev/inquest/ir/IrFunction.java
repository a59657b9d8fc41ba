package dev.inquest.ir;

/**
 * A function with a body.
 *
 * @param symbol its name as the linker sees it
 * @param first the line of its header, from 0
 * @param last its last line
 * @param machine whether the body is MIR
 */
public record IrFunction(String symbol, int first, int last, boolean machine) {}
