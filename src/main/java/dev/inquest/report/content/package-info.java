/** What a report says: its title, and the blocks of each section. */
@NullMarked
package dev.inquest.report.content;

import org.jspecify.annotations.NullMarked;
