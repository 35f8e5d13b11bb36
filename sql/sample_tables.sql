-- Sample tables for the functions and the job. A table that exists keeps its rows.
CREATE TABLE IF NOT EXISTS udf_test AS
SELECT CAST(col1 AS BIGINT) AS col1, col2
FROM VALUES (1, 'a'), (2, 'b'), (4, 'c'), (5, 'd') t (col1, col2);

CREATE TABLE IF NOT EXISTS table_test AS
SELECT CAST(arg AS BIGINT) AS arg
FROM VALUES (1), (4), (15), (123), (7995) t (arg);

CREATE TABLE IF NOT EXISTS wc_in AS
SELECT line
FROM VALUES ('hello odps'), ('hello maxcompute'), ('你好 maxcompute 你好'), ('hello world') t (line);

CREATE TABLE IF NOT EXISTS wc_out (word STRING, cnt BIGINT);
