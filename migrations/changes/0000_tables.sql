CREATE TABLE `changes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`source` text NOT NULL,
	`key` text NOT NULL,
	`name` text NOT NULL,
	`subject_type` text,
	`subject_id` text,
	`kind` text NOT NULL,
	`importance` text NOT NULL,
	`summary` text NOT NULL,
	`before` text,
	`after` text,
	`duration_ms` integer,
	`event` text,
	`at` integer NOT NULL,
	`recorded_at` integer
);
--> statement-breakpoint
CREATE INDEX `changes_at` ON `changes` (`at`);--> statement-breakpoint
CREATE INDEX `changes_key` ON `changes` (`key`,`at`);--> statement-breakpoint
CREATE INDEX `changes_subject` ON `changes` (`subject_id`,`at`);--> statement-breakpoint
CREATE INDEX `changes_sort` ON `changes` (`source`,`kind`,`importance`,`at`);--> statement-breakpoint
CREATE INDEX `changes_motion` ON `changes` (`source`,`key`,`at`) WHERE kind = 'MOTION';--> statement-breakpoint
CREATE TABLE `known_states` (
	`source` text NOT NULL,
	`key` text NOT NULL,
	`name` text NOT NULL,
	`state` text NOT NULL,
	`observation` text NOT NULL,
	`newest_at` integer NOT NULL,
	`seen_at` integer NOT NULL,
	PRIMARY KEY(`source`, `key`)
);
--> statement-breakpoint
CREATE TABLE `observed_spans` (
	`id` integer PRIMARY KEY NOT NULL,
	`source` text NOT NULL,
	`from_at` integer NOT NULL,
	`to_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `observed_spans_source` ON `observed_spans` (`source`,`to_at`);--> statement-breakpoint
CREATE TABLE `streams` (
	`name` text PRIMARY KEY NOT NULL,
	`mark` text NOT NULL,
	`pruned_through` integer DEFAULT 0 NOT NULL
);
