package io.mcx.local.job;

import io.mcx.local.model.Field;
import io.mcx.local.store.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the service tells a job's JVM: the job, and where its rows and resources are. */
final class JobPlan {
  static final String FILE = "plan.json";

  final String blocks;
  final Map<String, String> conf = new HashMap<>();
  final List<Split> splits = new ArrayList<>();
  final List<Output> outputs = new ArrayList<>();
  final List<String> jars = new ArrayList<>();
  final Map<String, String> files = new HashMap<>();
  final Map<String, Rows> tables = new HashMap<>();

  JobPlan(String blocks) {
    this.blocks = blocks;
  }

  /** The input of one mapper: a partition, or an unpartitioned table. */
  static final class Split {
    final String table;
    final String label;
    final Rows rows;
    final int[] columns;

    Split(String table, String label, Rows rows, int[] columns) {
      this.table = table;
      this.label = label;
      this.rows = rows;
      this.columns = columns;
    }
  }

  /** A record stream that the job writes. */
  static final class Output {
    final String label;
    final List<Field> columns;
    final String file;

    Output(String label, List<Field> columns, String file) {
      this.label = label;
      this.columns = columns;
      this.file = file;
    }
  }
}
