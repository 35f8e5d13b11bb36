package io.mcx.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsReaderTest {
  @TempDir Path home;
  private final Map<String, String> environment = new HashMap<>();

  private SettingsReader reader() {
    environment.put("HOME", home.toString());
    return new SettingsReader(environment);
  }

  private Path file(String name, String text) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    return Files.writeString(home.resolve(name), text);
  }

  @Test
  void readsAFileAsPeopleSaveIt() throws IOException {
    Path config =
        file(
            "配置.ini",
            "\uFEFF# 注释\r\nProject_Name = p1 \r\naccess_id=id\r\naccess_key= se=cret\r\nend_point=http://127.0.0.1:1/api/\r\ntunnel_endpoint=\r\nset.odps.sql.x=1");
    Settings settings = reader().config(config).read();
    assertThat(List.of(settings.project(), settings.credentials().secret(), settings.endpoint()))
        .containsExactly("p1", "se=cret", "http://127.0.0.1:1/api");
    assertThat(settings.tunnelEndpoint()).isEmpty();
    assertThat(settings.sqlFlags()).containsOnly(entry("odps.sql.x", "1"));
  }

  @Test
  void optionsBeatTheFileWhichBeatsTheEnvironmentWhichBeatsOdpscmdsFile() throws IOException {
    file(
        ".odpscmd/odps_config.ini",
        "project_name=usual\naccess_id=usual\naccess_key=usual\nend_point=http://127.0.0.1:4");
    environment.putAll(Map.of("ACCESS_ID", "env", "ACCESS_KEY", "env", "MCX_PROJECT", "env"));
    Path config = file("given.ini", "project_name=given\naccess_id=\naccess_key=");
    assertThat(reader().config(config).project("option").read().project()).isEqualTo("option");
    Settings settings = reader().config(config).read();
    assertThat(List.of(settings.project(), settings.credentials().id(), settings.endpoint()))
        .containsExactly("given", "env", "http://127.0.0.1:4");
  }

  @Test
  void anIdIsNeverPairedWithAnotherSourcesSecret() throws IOException {
    environment.putAll(Map.of("ACCESS_ID", "env", "ACCESS_KEY", "env"));
    Path config = file("half.ini", "access_id=other");
    assertThatThrownBy(() -> reader().config(config).read())
        .hasMessageContaining("must come from one place");
  }

  @Test
  void missingSettingsPointToLocalAndABadLineIsNotShown() throws IOException {
    assertThatThrownBy(() -> reader().read()).hasMessageContaining("--local");
    Path config = file("bad.ini", "access_key TopSecret");
    assertThatThrownBy(() -> reader().config(config).read())
        .hasMessageContaining("line 1")
        .hasMessageNotContaining("TopSecret");
  }
}
