package dev.inquest.symbols.pdb;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where optimised x86-64 code keeps an argument or local at one address.
 *
 * @param type the name of what is left when {@code wrappers} are taken off
 * @param wrappers innermost first: {@code *}, {@code &}, or an array's size in bytes
 * @param register as DWARF numbers it; -1 if the variable is nowhere, or in a vector register
 * @param offset from the register's value to the variable; null if the register holds it
 */
public record Local(
    String name,
    boolean argument,
    String type,
    List<String> wrappers,
    int register,
    @Nullable Integer offset) {}
