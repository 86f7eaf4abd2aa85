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
