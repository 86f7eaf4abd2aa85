CREATE TABLE `mining_runs` (
	`id` integer PRIMARY KEY NOT NULL,
	`at` integer NOT NULL,
	`events_considered` integer NOT NULL,
	`comparisons_run` integer NOT NULL,
	`candidates_found` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `patterns` (
	`id` integer PRIMARY KEY NOT NULL,
	`event_a` text NOT NULL,
	`event_b` text NOT NULL,
	`label_a` text NOT NULL,
	`label_b` text NOT NULL,
	`lag_minutes` integer NOT NULL,
	`status` text NOT NULL,
	`count` integer NOT NULL,
	`occasions` integer,
	`expected_count` real NOT NULL,
	`p_value` real NOT NULL,
	`threshold` real NOT NULL,
	`comparisons` integer NOT NULL,
	`delays` text NOT NULL,
	`discovery_from` integer NOT NULL,
	`discovery_to` integer NOT NULL,
	`validation_from` integer,
	`validation_to` integer,
	`validation_count` integer,
	`found_at` integer NOT NULL,
	`checked_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `patterns_event_a_event_b_lag_minutes_discovery_from_unique` ON `patterns` (`event_a`,`event_b`,`lag_minutes`,`discovery_from`);