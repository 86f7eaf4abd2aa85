CREATE TABLE `responses` (
	`monitor` text NOT NULL,
	`hour` integer NOT NULL,
	`count` integer NOT NULL,
	`sum_ms` integer NOT NULL,
	`min_ms` integer NOT NULL,
	`max_ms` integer NOT NULL,
	PRIMARY KEY(`monitor`, `hour`)
);
--> statement-breakpoint
CREATE TABLE `spells` (
	`monitor` text NOT NULL,
	`began_at` integer NOT NULL,
	`ended_at` integer NOT NULL,
	`up` integer NOT NULL,
	`message` text NOT NULL,
	PRIMARY KEY(`monitor`, `began_at`)
);
