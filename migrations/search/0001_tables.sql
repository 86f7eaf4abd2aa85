ALTER TABLE `query_log` ADD `empty` integer DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX `query_log_empty` ON `query_log` (`at`) WHERE empty;--> statement-breakpoint
ALTER TABLE `query_tallies` ADD `empty` integer DEFAULT 0 NOT NULL;