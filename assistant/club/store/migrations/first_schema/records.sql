create table imports (
    id integer primary key,
    source text not null,
    imported_at text not null,
    date text,                        -- given by the director, for records that have none
    finished integer not null default 0
);

-- A record is a deal, its seated names and its auction. Every differing copy of it is kept, so
-- that withdrawing an import can bring back the copy that it had replaced.
create table copies (
    id integer primary key autoincrement,
    record blob not null,
    digest blob not null,
    current integer not null,
    deal blob not null,
    sound integer not null,
    fullness integer not null,
    result text,
    score_ns integer,
    date text,
    event text,
    seats_known integer not null
);
create index copies_by_deal on copies (deal, record, current, score_ns);
create index superseded on copies (deal, record) where not current;
create table bodies (
    copy integer primary key references copies on delete cascade,
    json text not null                -- the exchange record of docs/formats.md
);
create table import_copies (
    copy integer not null references copies on delete cascade,
    import integer not null references imports on delete cascade,
    primary key (copy, import)
) without rowid;
create index import_copies_by_import on import_copies (import);

create table players (
    id integer primary key autoincrement,
    key text not null unique,         -- "id:" and a federation id, or "name:" and a folded name
    name text not null,
    folded text not null
);
create index players_by_name on players (folded);
create table aliases (
    player integer primary key references players on delete cascade,
    merged_into integer not null references players on delete cascade,
    person integer not null references players on delete cascade  -- where that chain ends
);
create index aliases_by_person on aliases (person);
create index aliases_by_target on aliases (merged_into);
create view people as
    select id as player, coalesce(person, id) as person
    from players left join aliases on player = id;
create table erased (key_hash blob primary key) without rowid;

-- All that follows can be rebuilt from the bodies.
create table sides (
    copy integer not null references copies on delete cascade,
    side integer not null,
    first integer,                    -- North or East; null for a robot or nobody
    second integer,
    seating blob not null,            -- a hash of the deal and the two names
    system text,                      -- as the record declares it
    primary key (copy, side)
) without rowid;
create index sides_by_players on sides (first, second);
create index sides_by_second on sides (second);
create table other_names (            -- unlike the name that their federation id first came with
    copy integer not null references copies on delete cascade,
    player integer not null references players on delete cascade,
    name text not null,
    primary key (copy, player)
) without rowid;
create table scores (                 -- as collusion/scores.py packs them
    copy integer primary key references copies on delete cascade,
    model text not null,              -- made them; empty until they are made
    north blob not null,
    east blob not null,
    south blob not null,
    west blob not null
);
create index scores_by_model on scores (model);
create table twins (                  -- one name in one seat of a record, with an id and without
    player integer not null references players on delete cascade,
    twin integer not null references players on delete cascade,
    primary key (player, twin)
) without rowid;
create index twins_by_twin on twins (twin);
create table standings (
    low integer not null,
    high integer not null,            -- 0 for one player, over all partners
    boards integer not null,
    level text not null,
    evidence real not null,
    findings blob not null,
    primary key (low, high)
) without rowid;
create index standings_by_high on standings (high);
create table stale (                  -- whose boards or notes changed after they were weighed
    mark integer primary key autoincrement,
    person integer not null unique
);

-- Each record's current copy. What it does not say comes from another copy, or from its imports.
create view played as
    select id as copy, record, deal, fullness, seats_known,
        coalesce(event, (
            select min(event) from copies other indexed by superseded
            where not other.current and (other.deal, other.record) = (copies.deal, copies.record)
        )) as event,
        coalesce(date, (
            select coalesce(min(every.date), min(imports.date), substr(min(imported_at), 1, 10))
            from (
                select copies.id as copy, null as date
                union all
                select id, date from copies other indexed by superseded
                where not other.current and (other.deal, other.record) = (copies.deal, copies.record)
            ) every cross join import_copies using (copy) cross join imports on imports.id = import
        )) as date
    from copies where current;
