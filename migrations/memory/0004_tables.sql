CREATE TABLE `folders` (
	`name` text PRIMARY KEY NOT NULL,
	`place` text,
	`namespace` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `by_source` ON `memories` (`sourceRef`) WHERE kind = 'NOTE' and sourceRef is not null;