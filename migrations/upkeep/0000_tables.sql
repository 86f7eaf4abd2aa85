CREATE TABLE `import_marks` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
