package dev.inquest.history;

import dev.inquest.platform.Host;
import java.util.concurrent.TimeUnit;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.ConfigConstants;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.storage.file.WindowCacheConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;

/**
 * Sets JGit up to write nothing.
 *
 * <p>Left alone, it measures the file system's clock with files that it writes into the repository,
 * saves the result in the user's home folder, and runs git to find the system's settings.
 */
final class ReadOnlyGit extends SystemReader.Delegate {
  private static boolean installed;

  private ReadOnlyGit() {
    super(SystemReader.getInstance());
  }

  static synchronized void install() {
    if (installed) {
      return;
    }
    installed = true;
    SystemReader.setInstance(new ReadOnlyGit());
    var cache = new WindowCacheConfig();
    // Windows cannot delete a mapped file, which would get in the way of the user's own git gc.
    cache.setPackedGitMMAP(Host.CURRENT != Host.WINDOWS);
    cache.setPackedGitWindowSize(WindowCacheConfig.MB);
    cache.setPackedGitLimit(256L * WindowCacheConfig.MB);
    cache.setDeltaBaseCacheLimit(48 * WindowCacheConfig.MB);
    cache.setExposeStatsViaJmx(false);
    cache.install();
  }

  @Override
  public FileBasedConfig openUserConfig(Config parent, FS fs) {
    return new Fixed(parent, fs);
  }

  @Override
  public FileBasedConfig openSystemConfig(Config parent, FS fs) {
    return new Fixed(parent, fs);
  }

  @Override
  public FileBasedConfig openJGitConfig(Config parent, FS fs) {
    return new Fixed(parent, fs);
  }

  /** Settings with no file, in which every file system's clock is already known. */
  private static final class Fixed extends FileBasedConfig {
    Fixed(Config parent, FS fs) {
      super(parent, null, fs);
    }

    @Override
    public long getTimeUnit(
        String section, String subsection, String name, long otherwise, TimeUnit unit) {
      return section.equals(ConfigConstants.CONFIG_FILESYSTEM_SECTION)
          ? unit.convert(2, TimeUnit.SECONDS)
          : super.getTimeUnit(section, subsection, name, otherwise, unit);
    }

    @Override
    public void load() {}

    @Override
    public void save() {}

    @Override
    public boolean isOutdated() {
      return false;
    }
  }
}
