package io.mcx.loader.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mcx.client.record.RecordEncoder;
import io.mcx.client.record.Wire;
import io.mcx.loader.parquet.ColumnCursor;
import io.mcx.loader.parquet.Node;
import io.mcx.loader.parquet.Unreadable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** A map: an array of keys, then an array of values. */
final class MapField extends Field {
  private final UniqueKey key;
  private final ListField keys;
  private final ListField values;

  MapField(ColumnCursor[] cursors, Node map, Field key, Field value, Place entryPlace) {
    super(cursors, map.definition());
    this.key = new UniqueKey(key, map.definition() + 1, entryPlace);
    this.keys = new ListField(cursors, map, this.key, entryPlace);
    this.values = new ListField(cursors, map, value, entryPlace);
  }

  @Override
  void write(RecordEncoder out) {
    key.forget();
    if (keys.writeCounting(out) != values.writeCounting(out)) {
      throw Unreadable.damaged("a map's keys and values differ in number");
    }
  }

  /** Refuses a NULL key, and a repeated one, of whose values the service would keep only one. */
  private static final class UniqueKey extends Field {
    private static final int FEW = 16;

    private final Field key;
    private final Place place;
    private final long[] firstKeys = new long[FEW];
    private Set<String> allKeys = new HashSet<>();
    private int count;

    UniqueKey(Field key, int entryDefinition, Place place) {
      super(new ColumnCursor[] {key.lead()}, entryDefinition);
      this.key = key;
      this.place = place;
    }

    void forget() {
      count = 0;
    }

    @Override
    void write(RecordEncoder out) {
      if (key.isNull()) {
        key.skip();
        place.refuse("a map's key is NULL, which MaxCompute does not allow. Remove the entry.");
        return;
      }
      int start = out.size();
      key.write(out);
      if (out.size() > start && !add(out.buffer(), Wire.range(start, out.size() - start))) {
        place.refuse(
            "a map has this key twice, and MaxCompute would keep only one value. Remove one.");
      }
    }

    /** Equal keys have equal encodings. Most maps are small enough to compare them all. */
    private boolean add(byte[] encoded, long range) {
      if (count < FEW) {
        for (int i = 0; i < count; i++) {
          if (same(encoded, firstKeys[i], range)) {
            return false;
          }
        }
        firstKeys[count++] = range;
        return true;
      }
      if (count++ == FEW) {
        allKeys = new HashSet<>();
        Arrays.stream(firstKeys).forEach(earlier -> allKeys.add(text(encoded, earlier)));
      }
      return allKeys.add(text(encoded, range));
    }

    private static boolean same(byte[] bytes, long one, long other) {
      int length = Wire.length(one);
      int from = Wire.offset(one);
      int to = Wire.offset(other);
      return length == Wire.length(other)
          && Arrays.equals(bytes, from, from + length, bytes, to, to + length);
    }

    private static String text(byte[] bytes, long range) {
      return new String(bytes, Wire.offset(range), Wire.length(range), ISO_8859_1);
    }
  }
}
