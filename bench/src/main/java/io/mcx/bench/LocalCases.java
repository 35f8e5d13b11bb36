package io.mcx.bench;

import io.mcx.local.LocalService;
import java.util.List;

/** Work on the local service, whose own time counts on both sides. */
final class LocalCases {
  private LocalCases() {}

  static void run(Harness harness) throws Exception {
    String data = Dataset.ORDERS.write(harness.folder, harness.scale).toString();
    String file = harness.folder.resolve("out.tsv").toString();
    try (LocalService service =
        LocalService.serve(harness.folder.resolve("project"), 0, () -> {})) {
      String config = service.config().toString();
      String local = "--local=" + harness.folder.resolve("project");
      Harness.print("\n| On the local service | Command | Plain SDK |\n|---|---|---|");
      double upload =
          Harness.seconds(harness.mcx("", "upload", data, "--table=t", "--mode=overwrite", local));
      harness
          .mcx(
              "",
              "sql",
              "create table copy like t; create table dim as select id, city from t; add jar resources/mcx-extensions.jar; add table dim;"
                  + "create function table_lookup as 'io.mcx.udf.TableLookup' using 'mcx-extensions.jar,dim'; create function mask_text as 'io.mcx.udf.MaskText' using 'mcx-extensions.jar'",
              local)
          .run();
      Harness.print(
          "| upload | %.2f s | %.2f s |",
          upload, Harness.seconds(harness.java(PlainUpload.class, config, "copy", data, "none")));
      Harness.print(
          "| export tsv | %.2f s | %.2f s |",
          Harness.seconds(harness.mcx("", "export", "t", "--output", file, local)),
          Harness.seconds(harness.java(PlainExport.class, config, "t", file, "none", "")));
      String query = "select * from t where score < 0.9";
      Harness.print(
          "| export a query | %.2f s | %.2f s |",
          Harness.seconds(harness.mcx("", "export", "--query", query, "--output", file, local)),
          Harness.seconds(harness.java(PlainExport.class, config, query, file, "none", "")));
      for (String sql :
          List.of(
              "select count(*) from t",
              "select count(*) from t where score > 0.5",
              "select city, sum(amount) from t group by city",
              "select count(*) from t join dim on t.user_id = dim.id",
              "select count(table_lookup('dim', user_id)) from t",
              "select max(mask_text('email', email)) from t")) {
        Harness.print(
            "| `%s` | %.2f s | |", sql, Harness.seconds(harness.mcx("", "sql", sql, local)));
      }
    }
  }
}
