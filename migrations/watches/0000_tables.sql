CREATE TABLE `alerts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`watch_id` integer NOT NULL,
	`kind` text NOT NULL,
	`understood` text NOT NULL,
	`namespace` text,
	`message` text NOT NULL,
	`evidence` text NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `alerts_at` ON `alerts` (`at`);--> statement-breakpoint
CREATE INDEX `alerts_watch` ON `alerts` (`watch_id`);--> statement-breakpoint
CREATE TABLE `delivered_alerts` (
	`delivery_id` integer NOT NULL,
	`alert_id` integer NOT NULL,
	PRIMARY KEY(`delivery_id`, `alert_id`),
	FOREIGN KEY (`delivery_id`) REFERENCES `deliveries`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`event_id` text NOT NULL,
	`channel` text NOT NULL,
	`lane` text NOT NULL,
	`status` text NOT NULL,
	`attempts` integer NOT NULL,
	`last_error` text,
	`created_at` integer NOT NULL,
	`due_at` integer NOT NULL,
	`sent_at` integer
);
--> statement-breakpoint
CREATE INDEX `deliveries_status` ON `deliveries` (`status`);--> statement-breakpoint
CREATE INDEX `deliveries_created` ON `deliveries` (`created_at`);--> statement-breakpoint
CREATE TABLE `streams` (
	`name` text PRIMARY KEY NOT NULL,
	`mark` text NOT NULL,
	`pruned_through` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE `watches` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`condition` text NOT NULL,
	`statement` text NOT NULL,
	`hold_ms` integer NOT NULL,
	`understood` text NOT NULL,
	`sources` text NOT NULL,
	`channels` text,
	`namespace` text,
	`paused` integer NOT NULL,
	`standing` text NOT NULL,
	`created_at` integer NOT NULL
);
