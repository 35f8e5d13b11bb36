-- Registers the jar and its functions. Run it again after a new build.
-- Keep each `using` list on one line: odpscmd sends a broken one to the server as SQL.
add jar resources/mcx-extensions.jar -f;
add table udf_test as udf_test -f;

create function table_udf as 'io.mcx.udf.TableUdf' using 'mcx-extensions.jar,udf_test' -f;
create function table_lookup as 'io.mcx.udf.TableLookup' using 'mcx-extensions.jar,udf_test' -f;
create function table_matches as 'io.mcx.udf.TableMatches' using 'mcx-extensions.jar,udf_test' -f;
create function mask_text as 'io.mcx.udf.MaskText' using 'mcx-extensions.jar' -f;
