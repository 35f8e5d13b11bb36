-- Counts the words of wc_in, replacing the rows of wc_out. Run register.sql first.
jar -resources mcx-extensions.jar -classpath resources/mcx-extensions.jar io.mcx.wordcount.WordCount wc_in wc_out;

SELECT word, cnt FROM wc_out ORDER BY cnt DESC, word LIMIT 20;
