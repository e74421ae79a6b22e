-- What the club's Discord server remembers. Times are seconds since 1970.
create table server_setup (
    id integer primary key check (id = 1),
    choices text,                     -- JSON, or null before the server is set up
    paused_until integer,
    left_at integer                   -- when the bot found that it was no longer in the server
);

-- The schedule and the outbox in one: a post whose time has come stays here until it is delivered.
create table server_posts (
    kind text primary key,
    due integer not null,
    try_at integer not null,
    failures integer not null default 0,
    held text,                        -- why it cannot go out, once the club has been told
    sending_since integer,            -- from then on, it may be in the channel already
    token text,                       -- of the digest that was being sent
    log_entry integer                 -- the last that it told of
);

-- The boards behind buttons, and each channel's current one.
create table server_wallets (
    key text primary key,
    kept_at integer not null,
    boards integer not null,
    bytes integer not null,
    truncated integer not null
);
create table server_boards (
    wallet text not null references server_wallets on delete cascade,
    place integer not null,
    json text not null,
    primary key (wallet, place)
);
create table server_channels (
    channel integer primary key,
    wallet text not null references server_wallets on delete cascade,
    place integer not null
);

-- Lead problems.
create table server_problems (
    key text primary key,
    set_at integer not null,
    board text not null,              -- with no names, event or date
    simulation text not null          -- JSON: the headline, tables and notes that voters see
);
create table server_votes (
    problem text not null references server_problems on delete cascade,
    voter blob not null,              -- a hash, which differs from problem to problem
    card integer not null,
    primary key (problem, voter)
) without rowid;

-- An upload or an alert may spell a name in any way, so an erasure takes all of these boards.
create trigger server_erasure after insert on erased
    begin delete from server_wallets; delete from server_problems; end;

-- Who looked at or changed what. Names are only referred to, so that an erasure reaches them.
create table server_log (
    id integer primary key autoincrement,
    at integer not null,
    member integer not null,
    deed text not null,
    unreported integer not null       -- the next digest must tell of it
);
create table server_log_names (
    entry integer not null references server_log on delete cascade,
    place integer not null,
    player integer references players on delete set null,
    primary key (entry, place)
) without rowid;
create index server_log_names_by_player on server_log_names (player);
