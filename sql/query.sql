-- The four rows of udf_test, then NULL.
SELECT table_udf() FROM table_test;

-- 1 and 4 are keys of udf_test. The other rows get NULL.
SELECT arg, table_lookup('udf_test', arg) AS found FROM table_test;

-- One row for each match.
SELECT table_matches('udf_test', arg) AS (found) FROM table_test;

SELECT mask_text('email', 'alice@x.com') AS email, mask_text('phone', '13812345678') AS phone;
