package dev.gatun.replay.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** The steps of replacing a file that depend on the file system. */
public final class Disk {
  private static final int MAX_LINKS = 40;

  private static final Set<StandardOpenOption> NEW =
      Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);

  private Disk() {}

  /** Where a write to {@code file} would go, with every link followed. Its folder must exist. */
  public static Path realPath(Path file) throws IOException {
    Path path = file.toAbsolutePath();
    for (int links = 0; links < MAX_LINKS; links++) {
      if (Files.exists(path)) {
        return path.toRealPath();
      }
      if (!Files.isSymbolicLink(path)) {
        return folderOf(path).toRealPath().resolve(path.getFileName());
      }
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    throw new FileSystemException(file.toString(), null, "its links form a loop");
  }

  /** The real path of a file that is missing, or plain and not read-only. */
  static Path writablePath(Path file) throws IOException {
    Path target = realPath(file);
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new IOException(
          "Cannot write to " + file + ": it is not a plain file. Choose another name.");
    }
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new AccessDeniedException(file.toString(), null, "it is read-only");
    }
    return target;
  }

  /** Makes the new file {@code file}, which only those may read who may read {@code earlier}. */
  static FileChannel createLike(Path earlier, Path file) throws IOException {
    if (!Files.exists(earlier)) {
      return FileChannel.open(file, NEW);
    }
    PosixFileAttributeView posix =
        Files.getFileAttributeView(earlier, PosixFileAttributeView.class);
    // Private from the start, since whoever opens a file keeps it open when its mode changes.
    FileChannel channel =
        posix == null
            ? FileChannel.open(file, NEW)
            : FileChannel.open(
                file,
                NEW,
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      AclFileAttributeView acl = Files.getFileAttributeView(earlier, AclFileAttributeView.class);
      if (posix != null) {
        copy(
            posix.readAttributes(), Files.getFileAttributeView(file, PosixFileAttributeView.class));
      } else if (acl != null) {
        Files.getFileAttributeView(file, AclFileAttributeView.class).setAcl(acl.getAcl());
      }
      return channel;
    } catch (IOException | RuntimeException failure) {
      channel.close();
      Files.deleteIfExists(file);
      throw failure;
    }
  }

  private static void copy(PosixFileAttributes from, PosixFileAttributeView to) throws IOException {
    PosixFileAttributes fresh = to.readAttributes();
    Set<PosixFilePermission> mode = new HashSet<>(from.permissions());
    try {
      if (!fresh.group().equals(from.group())) {
        to.setGroup(from.group());
      }
    } catch (FileSystemException notAMember) {
      // The rights of one group must not pass to another.
      mode.removeAll(PosixFilePermissions.fromString("---rwx---"));
    }
    if (!fresh.permissions().equals(mode)) {
      to.setPermissions(mode);
    }
    try {
      if (!fresh.owner().equals(from.owner())) {
        to.setOwner(from.owner());
      }
    } catch (FileSystemException notPrivileged) {
      // Only root may give a file away. It now belongs to a user who could write it before.
    }
  }

  /** Makes a file's name last through a power cut, which syncing the file itself does not. */
  static void syncFolderOf(Path file) throws IOException {
    try (FileChannel folder = FileChannel.open(folderOf(file))) {
      folder.force(true);
    } catch (AccessDeniedException notOpened) {
      // Windows opens no folder.
    } catch (IOException failure) {
      // Some network file systems have no such call.
      if (!String.valueOf(failure.getMessage()).matches("Invalid argument|.*not supported")) {
        throw new IOException(
            "The folder of "
                + file
                + " could not be synced ("
                + failure
                + "), so a power cut may undo the write. Check the disk, and write again.",
            failure);
      }
    }
  }

  private static Path folderOf(Path absolute) {
    return Objects.requireNonNullElse(absolute.getParent(), absolute);
  }
}
