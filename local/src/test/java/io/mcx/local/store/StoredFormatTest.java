package io.mcx.local.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.BaseEncoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Version 1 of the folder, written out by hand. Every later release must open it. */
class StoredFormatTest {
  private static final String MANIFEST =
      "{'version':1,'name':'t','id':'1','created':1,'modified':2,'comment':'','lifecycle':-1,'commits':{'s':2},"
          + "'columns':[{'name':'a','type':'bigint','comment':''},{'name':'b','type':'string','comment':''}],'keys':[{'name':'ds','type':'bigint','comment':''}],"
          + "'parts':{'7':{'values':['7'],'created':1,'modified':2,'blocks':[{'file':'block','rows':1,'bytes':28,'marks':{}}]}}}";
  /** The row (1, "x"). */
  private static final String BLOCK = "080212017880C0FF7FC9A8E2F503F0FFFF7F02F8FFFF7FF9DDE6BC01";

  @TempDir Path folder;

  private void write(String name, String json) throws IOException {
    Files.writeString(folder.resolve(name), json.replace('\'', '"'));
  }

  @BeforeEach
  void writeVersion1() throws IOException {
    Files.createDirectory(folder.resolve("tables"));
    Files.write(
        Files.createDirectory(folder.resolve("blocks")).resolve("block"),
        BaseEncoding.base16().decode(BLOCK));
    write("project.json", "{'version':1,'properties':{'odps.sql.timezone':'UTC'}}");
    write("tables/t.json", MANIFEST);
    write(
        "resources.json",
        "{'version':1,'entries':{'r':{'name':'r','type':'TABLE','source':'mcx_local.t','comment':'','temporary':false,'modified':1}}}");
    write(
        "functions.json",
        "{'version':1,'entries':{'f':{'name':'f','className':'F','resources':['r'],'created':1}}}");
  }

  @Test
  void opensVersion1() throws IOException {
    Store store = new Store(folder);
    Lease lease = store.lease();
    try (RowCursor rows = lease.read(store.table("t").rows(List.of()))) {
      assertThat(rows.next()).containsExactly(1L, new byte[] {'x'}, 7L);
    }
    assertThat(store.table("t").hasCommitted("s")).isTrue();
    assertThat(store.properties()).containsEntry(Store.ZONE_FLAG, "UTC");
    assertThat(lease.rows(store.resources.get(store.functions.get("f").resources.get(0))).count())
        .isEqualTo(1);
  }

  @Test
  void aNewerManifestIsRefusedAndItsBlocksStay() throws IOException {
    write("tables/t.json", MANIFEST.replace("'version':1", "'version':2"));
    assertThatThrownBy(() -> new Store(folder)).hasMessageContaining("newer mcx");
    assertThat(folder.resolve("blocks/block")).exists();
  }
}
