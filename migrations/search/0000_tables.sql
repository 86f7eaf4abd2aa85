CREATE TABLE `cache_entries` (
	`key` text PRIMARY KEY NOT NULL,
	`source` text NOT NULL,
	`question` text NOT NULL,
	`value` text NOT NULL,
	`fetched_at` integer NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `query_log` (
	`id` integer PRIMARY KEY NOT NULL,
	`at` integer NOT NULL,
	`query` text NOT NULL,
	`face` text NOT NULL,
	`source_requested` text NOT NULL,
	`source_used` text NOT NULL,
	`cached` integer NOT NULL,
	`success` integer NOT NULL,
	`fell_back` integer NOT NULL,
	`latency_ms` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `query_log_at` ON `query_log` (`at`);--> statement-breakpoint
CREATE TABLE `query_tallies` (
	`kind` text NOT NULL,
	`key` text NOT NULL,
	`count` integer NOT NULL,
	`cached` integer NOT NULL,
	`succeeded` integer NOT NULL,
	`fell_back` integer NOT NULL,
	`latency_ms` integer NOT NULL,
	`min_latency_ms` integer NOT NULL,
	`first_latency_ms` integer NOT NULL,
	`last_source` text NOT NULL,
	PRIMARY KEY(`kind`, `key`)
);
--> statement-breakpoint
CREATE INDEX `query_tallies_count` ON `query_tallies` (`kind`,`count`);