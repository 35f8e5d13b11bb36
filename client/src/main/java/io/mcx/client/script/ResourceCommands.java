package io.mcx.client.script;

import com.aliyun.odps.ArchiveResource;
import com.aliyun.odps.FileResource;
import com.aliyun.odps.Function;
import com.aliyun.odps.JarResource;
import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.PartitionSpec;
import com.aliyun.odps.PyResource;
import com.aliyun.odps.Resource;
import com.aliyun.odps.TableResource;
import com.google.common.base.Splitter;
import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Retry;
import io.mcx.client.ServiceException;
import io.mcx.client.schema.Partition;
import io.mcx.client.schema.TableName;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code add}, {@code create function} and {@code drop}: REST calls, as in odpscmd. */
final class ResourceCommands {
  private static final String QUOTED = "['\"]([^'\"]*)['\"]";
  private static final String OPTIONS = "(?: as (\\S+))?(?: comment " + QUOTED + ")?( -f)?";
  private static final Pattern ADD_FILE =
      ScriptRunner.command("add (jar|file|archive|py) (\"[^\"]+\"|'[^']+'|\\S+)" + OPTIONS);
  private static final Pattern ADD_TABLE =
      ScriptRunner.command("add table (\\S+)(?: partition ?\\(([^)]*)\\))?" + OPTIONS);
  private static final Pattern CREATE_FUNCTION =
      ScriptRunner.command("create function (\\w+) as " + QUOTED + " using " + QUOTED + "( -f)?");
  private static final Pattern DROP =
      ScriptRunner.command("(?:drop|delete) (function|resource)( if exists)? (\\S+)");
  private static final Pattern MALFORMED =
      ScriptRunner.command("(add (jar|file|archive|py|table)|create function)\\b.*");

  private final MaxCompute project;
  private final ScriptOutput output;
  private final Path directory;

  ResourceCommands(MaxCompute project, ScriptOutput output, Path directory) {
    this.project = project;
    this.output = output;
    this.directory = directory;
  }

  /** Returns false if the statement is not one of these. */
  boolean tryRun(String statement) {
    Matcher command = ADD_FILE.matcher(statement);
    if (command.matches()) {
      addFile(command);
    } else if (command.usePattern(ADD_TABLE).matches()) {
      addTable(command);
    } else if (command.usePattern(CREATE_FUNCTION).matches()) {
      createFunction(command);
    } else if (command.usePattern(DROP).matches()) {
      drop(command.group(1).toLowerCase(Locale.ROOT), command.group(3));
    } else if (command.usePattern(MALFORMED).matches()) {
      throw McxException.usage(
          "Write add jar|file|archive|py PATH [as NAME] [-f], add table TABLE [partition (k='v')]"
              + " [as NAME] [-f], or create function NAME as 'CLASS' using 'RESOURCES' [-f].");
    } else {
      return false;
    }
    return true;
  }

  private void addFile(Matcher command) {
    Path file = directory.resolve(command.group(2).replaceAll("^['\"]|['\"]$", ""));
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw McxException.usage(
          "Cannot read " + file + ". Paths are relative to the working directory, not the script.");
    }
    FileResource resource = fileResource(command.group(1).toLowerCase(Locale.ROOT));
    describe(resource, file.getFileName().toString(), command);
    save(
        "Resource " + resource.getName(),
        command.group(5) != null,
        (odps, exists) -> {
          try (InputStream in = new FileInputStream(file.toFile())) {
            if (exists) {
              odps.resources().update(resource, in);
            } else {
              odps.resources().create(resource, in);
            }
          }
        });
  }

  private static FileResource fileResource(String type) {
    switch (type) {
      case "jar":
        return new JarResource();
      case "archive":
        return new ArchiveResource();
      case "py":
        return new PyResource();
      default:
        return new FileResource();
    }
  }

  private void addTable(Matcher command) {
    TableName table = project.tableName(command.group(1));
    PartitionSpec spec = new PartitionSpec();
    Partition partition =
        command.group(2) == null ? Partition.NONE : Partition.parse(command.group(2));
    partition.keys().forEach(key -> spec.set(key, partition.value(key)));
    TableResource resource =
        new TableResource(table.table(), table.project(), spec.isEmpty() ? null : spec);
    describe(resource, table.table(), command);
    save(
        "Resource " + resource.getName(),
        command.group(5) != null,
        (odps, exists) -> {
          if (exists) {
            odps.resources().update(resource);
          } else {
            odps.resources().create(resource);
          }
        });
  }

  private static void describe(Resource resource, String defaultName, Matcher command) {
    resource.setName(command.group(3) == null ? defaultName : command.group(3));
    if (command.group(4) != null) {
      resource.setComment(command.group(4));
    }
  }

  private void createFunction(Matcher command) {
    Function function = new Function();
    function.setName(command.group(1));
    function.setClassPath(command.group(2));
    function.setResources(
        Splitter.on(',').trimResults().omitEmptyStrings().splitToList(command.group(3)));
    save(
        "Function " + function.getName(),
        command.group(4) != null,
        (odps, exists) -> {
          if (exists) {
            odps.functions().update(function);
          } else {
            odps.functions().create(function);
          }
        });
  }

  private void save(String what, boolean replace, Change change) {
    boolean updated = replace && tryChange(change);
    if (!updated) {
      apply(change, false);
    }
    output.message(what + (updated ? " is updated." : " is created."));
  }

  private void drop(String kind, String name) {
    boolean dropped =
        tryChange(
            (odps, exists) -> {
              if (kind.equals("function")) {
                odps.functions().delete(name);
              } else {
                odps.resources().delete(name);
              }
            });
    output.message("The " + kind + " " + name + (dropped ? " is dropped." : " does not exist."));
  }

  /** Returns false if there is nothing to change. */
  private boolean tryChange(Change change) {
    try {
      return Retry.call(() -> apply(change, true));
    } catch (ServiceException e) {
      if (e.isNotFound()) {
        return false;
      }
      throw e;
    }
  }

  private boolean apply(Change change, boolean exists) {
    return project.attempt(
        () -> {
          change.apply(project.sdk(), exists);
          return true;
        });
  }

  private interface Change {
    void apply(Odps odps, boolean exists) throws OdpsException, IOException;
  }
}
