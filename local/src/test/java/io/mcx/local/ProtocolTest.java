package io.mcx.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aliyun.odps.Column;
import com.aliyun.odps.FileResource;
import com.aliyun.odps.Instance;
import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.OdpsType;
import com.aliyun.odps.PartitionSpec;
import com.aliyun.odps.Resource;
import com.aliyun.odps.Table;
import com.aliyun.odps.TableSchema;
import com.aliyun.odps.account.AliyunAccount;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.RecordReader;
import com.aliyun.odps.data.RecordWriter;
import com.aliyun.odps.task.SQLTask;
import com.aliyun.odps.tunnel.InstanceTunnel;
import com.aliyun.odps.tunnel.TableTunnel;
import com.aliyun.odps.tunnel.TunnelException;
import com.google.common.io.BaseEncoding;
import io.mcx.local.store.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.net.HttpURLConnection;
import java.net.Socket;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The requests that odpscmd and PyODPS make, through the unmodified Java SDK. */
class ProtocolTest {
  @TempDir Path folder;
  private final Properties config = new Properties();
  private final Locale locale = Locale.getDefault();
  private LocalService service;
  private Odps odps;
  private TableTunnel tunnel;

  @BeforeEach
  void start() throws Exception {
    // The SDK cannot read type names in a Turkish locale.
    Locale.setDefault(Locale.ROOT);
    service = LocalService.serve(folder, 0, () -> {});
    config.load(new StringReader(Files.readString(service.config())));
    odps = client(config.getProperty("access_key"));
    tunnel = new TableTunnel(odps);
    sql("create table if not exists t (id bigint, tags map<string,array<string>>)");
  }

  @AfterEach
  void stop() throws IOException {
    service.close();
    Locale.setDefault(locale);
  }

  private Odps client(String secret) {
    Odps client = new Odps(new AliyunAccount(config.getProperty("access_id"), secret));
    client.setEndpoint(config.getProperty("end_point"));
    client.setDefaultProject(Store.PROJECT);
    return client;
  }

  private Instance sql(String text) throws OdpsException {
    Instance instance = SQLTask.run(odps, text + ";");
    instance.waitForSuccess(10);
    return instance;
  }

  private TableTunnel.UploadSession send(long from, long to, boolean overwrite) throws Exception {
    TableTunnel.UploadSession session = tunnel.createUploadSession(Store.PROJECT, "t", overwrite);
    try (RecordWriter writer = session.openRecordWriter(1, true)) {
      Record record = session.newRecord();
      for (long id = from; id < to; id++) {
        record.setBigint(0, id);
        record.set(1, Map.of("k", List.of("v" + id)));
        writer.write(record);
      }
    }
    return session;
  }

  private static List<Long> ids(RecordReader reader) throws IOException {
    List<Long> ids = new ArrayList<>();
    try (reader) {
      for (Record record = reader.read(); record != null; record = reader.read()) {
        ids.add(record.getBigint("id"));
      }
    }
    return ids;
  }

  private TableTunnel.DownloadSession download() throws TunnelException {
    return tunnel.createDownloadSession(Store.PROJECT, "t");
  }

  @Test
  void rowsAppearAtTheCommitAndADownloadKeepsItsSnapshot() throws Exception {
    TableTunnel.UploadSession upload = send(0, 50_000, false);
    assertThat(download().getRecordCount()).isZero();
    upload.commit(new Long[] {1L});
    TableTunnel.DownloadSession before = download();
    send(7, 8, true).commit();
    assertThat(ids(before.openRecordReader(49_998, 100, true))).containsExactly(49_998L, 49_999L);
    assertThat(ids(download().openRecordReader(0, 10))).containsExactly(7L);
  }

  @Test
  void eightConcurrentUploadsAllArrive() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(8);
    List<Callable<Void>> uploads =
        LongStream.range(0, 8)
            .mapToObj(
                i ->
                    (Callable<Void>)
                        () -> {
                          send(i * 100, i * 100 + 100, false).commit();
                          return null;
                        })
            .collect(toList());
    for (Future<Void> upload : pool.invokeAll(uploads)) {
      upload.get();
    }
    pool.shutdown();
    assertThat(ids(download().openRecordReader(0, 1_000)))
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 800).boxed().collect(toList()));
  }

  @Test
  void aRestartKeepsCommitsAndRemovesAbandonedBlocks() throws Exception {
    TableTunnel.UploadSession committed = send(0, 3, false);
    committed.commit();
    String abandoned = send(3, 6, false).getId();
    stop();
    start();
    assertThat(tunnel.getUploadSession(Store.PROJECT, "t", committed.getId()).getStatus())
        .isEqualTo(TableTunnel.UploadStatus.CLOSED);
    assertThat(tunnel.getUploadSession(Store.PROJECT, "t", abandoned).getStatus())
        .isEqualTo(TableTunnel.UploadStatus.CANCELED);
    assertThat(ids(download().openRecordReader(0, 10))).containsExactly(0L, 1L, 2L);
    assertThat(folder.resolve("blocks").toFile().list()).hasSize(1);
  }

  @Test
  void aResultIsCappedOnlyWhenTheLimitIsOn() throws Exception {
    send(0, 10_001, false).commit();
    Instance query = sql("select id from t");
    InstanceTunnel results = new InstanceTunnel(odps);
    assertThat(results.createDownloadSession(Store.PROJECT, query.getId(), true).getRecordCount())
        .isEqualTo(10_000);
    assertThat(results.createDownloadSession(Store.PROJECT, query.getId(), false).getRecordCount())
        .isEqualTo(10_001);
    assertThat(SQLTask.getResult(query)).hasSize(10_000);
    Instance drawn =
        SQLTask.run(
            odps,
            Store.PROJECT,
            "select id from t limit 1;",
            new HashMap<>(Map.of("odps.sql.select.output.format", "HumanReadable")),
            null);
    assertThat(drawn.getTaskResults().values())
        .containsExactly("+----+\n| id |\n+----+\n| 0  |\n+----+\n");
  }

  @Test
  void tablesAndPartitionsAreDescribedAndListedInPages() throws Exception {
    TableSchema schema = new TableSchema();
    schema.addColumn(new Column("a", OdpsType.STRING, "note"));
    schema.addPartitionColumn(new Column("ds", OdpsType.STRING));
    odps.tables().create("p", schema);
    sql(
        "alter table p add"
            + IntStream.range(0, 2_500)
                .mapToObj(i -> " partition (ds='" + i + "')")
                .collect(joining()));
    Table table = odps.tables().get("p");
    assertThat(table.getSchema().getColumn("a").getComment()).isEqualTo("note");
    assertThat(table.getPartitions())
        .extracting(partition -> partition.getPartitionSpec().get("ds"))
        .hasSize(2_500)
        .doesNotHaveDuplicates();
    assertThat(table.hasPartition(new PartitionSpec("ds=2500"))).isFalse();
    assertThat(odps.tables()).extracting(Table::getName).containsExactly("p", "t");
    odps.tables().delete("p");
    assertThat(odps.tables().exists("p")).isFalse();
  }

  private void addFile(String name) throws OdpsException {
    FileResource resource = new FileResource();
    resource.setName(name);
    odps.resources().create(resource, new ByteArrayInputStream(new byte[] {1, 2, 3}));
  }

  @Test
  void resourcesAreStoredAndANameIsNoPath() throws Exception {
    addFile("a.txt");
    assertThat(odps.resources().getResourceAsStream("a.txt"))
        .hasBinaryContent(new byte[] {1, 2, 3});
    assertThatThrownBy(() -> addFile("a.txt")).hasMessageContaining("already exists");
    assertThatThrownBy(() -> addFile("../x")).hasStackTraceContaining("is not a resource name");
    assertThat(odps.resources()).extracting(Resource::getName).containsExactly("a.txt");
  }

  @Test
  void onlyTheOwnersKeyOpensIt() throws Exception {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(service.config())))
        .isEqualTo("rw-------");
    assertThat(
            ((HttpURLConnection)
                    new URL(service.address() + "/api/projects/" + Store.PROJECT).openConnection())
                .getResponseCode())
        .isEqualTo(403);
    assertThatThrownBy(() -> client("wrong").tables().exists("t"))
        .hasMessageContaining("signature");
  }

  @Test
  void externalEntitiesAndOversizedBodiesAreRefused() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret"), "private");
    String instances = "/projects/" + Store.PROJECT + "/instances";
    String xml =
        "<!DOCTYPE a [<!ENTITY e SYSTEM '"
            + secret.toUri()
            + "'>]><Instance><SQL><Query>&e;</Query></SQL></Instance>";
    assertThatThrownBy(
            () ->
                odps.getRestClient()
                    .stringRequest(
                        instances,
                        "POST",
                        null,
                        new HashMap<>(Map.of("Content-Type", "application/xml")),
                        xml))
        .hasMessageContaining("DOCTYPE");
    String signed =
        odps
            .getRestClient()
            .buildRequest(instances, "POST", null, new HashMap<>())
            .getHeaders()
            .entrySet()
            .stream()
            .map(header -> header.getKey() + ": " + header.getValue() + "\r\n")
            .collect(joining());
    try (Socket socket = new Socket("127.0.0.1", URI.create(service.address()).getPort())) {
      socket
          .getOutputStream()
          .write(
              ("POST /api"
                      + instances
                      + "?curr_project="
                      + Store.PROJECT
                      + " HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                      + signed
                      + "Content-Length: 9000000000\r\n\r\n")
                  .getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
          .isEqualTo("HTTP/1.1 413");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"080280C0FF7F00", "0802", ""})
  void aDamagedOrUnfinishedBlockIsRefused(String hex) throws Exception {
    String id = tunnel.createUploadSession(Store.PROJECT, "t").getId();
    odps.setEndpoint(service.address());
    assertThatThrownBy(
            () ->
                odps.getRestClient()
                    .request(
                        "/projects/" + Store.PROJECT + "/tables/t",
                        "PUT",
                        new HashMap<>(Map.of("uploadid", id, "blockid", "0")),
                        new HashMap<>(Map.of("Content-Type", "application/octet-stream")),
                        BaseEncoding.base16().decode(hex)))
        .hasStackTraceContaining("MalformedDataStream");
  }

  @Test
  void aFolderWithSomeonesOwnConfigurationIsLeftAlone(@TempDir Path other) throws IOException {
    Path own = Files.writeString(other.resolve("odps_config.ini"), "project_name=real");
    assertThatThrownBy(() -> LocalService.open(other, () -> {}))
        .hasMessageContaining("not a local project");
    assertThat(own).hasContent("project_name=real");
  }
}
