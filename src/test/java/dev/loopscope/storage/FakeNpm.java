package dev.loopscope.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** A shell script that stands in for npm. */
public final class FakeNpm {
  private FakeNpm() {}

  /** Returns an installer into {@code directory/packages} whose npm runs {@code script}. */
  public static PackageInstaller createInstaller(Path directory, String script) throws IOException {
    Path command = Files.writeString(directory.resolve("npm"), "#!/bin/sh\n" + script);
    Files.setPosixFilePermissions(command, PosixFilePermissions.fromString("rwx------"));
    return new PackageInstaller(command.toString(), directory.resolve("packages"));
  }
}
