CREATE VIRTUAL TABLE `words` USING fts5(terms, content='', contentless_delete=1, tokenize="ascii tokenchars '._-/:@&+#'");
--> statement-breakpoint
CREATE VIRTUAL TABLE `postings` USING fts5vocab(words, instance);
