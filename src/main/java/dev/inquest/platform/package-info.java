/**
 * Folders, settings, progress, and running and ending processes: all that differs between systems.
 */
@NullMarked
package dev.inquest.platform;

import org.jspecify.annotations.NullMarked;
