-- Drops what register.sql made. No table is dropped.
drop function if exists table_udf;
drop function if exists table_lookup;
drop function if exists table_matches;
drop function if exists mask_text;
drop resource udf_test;
drop resource mcx-extensions.jar;
