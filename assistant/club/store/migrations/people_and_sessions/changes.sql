-- The columns added here are filled from the bodies, by `upgrading.py`.
create table chores (name text primary key) without rowid;  -- begun, and not yet finished
insert into chores values ('reread');

drop view played;
drop view people;
drop table twins;
drop table other_names;

-- A player is a name as records write it, with or without a federation id. See `names.player_key`.
alter table players add column number text not null default '';
alter table players add column apart integer not null default 0;  -- split from its like
create index players_by_number on players (number) where number != '';
create table merges (                 -- as a director has claimed them
    player integer primary key references players on delete cascade,
    target integer not null references players on delete cascade,
    objection text                    -- why it is not acted on, as `persons.Objection`
);
create index merges_by_target on merges (target);
insert into merges (player, target) select player, merged_into from aliases;
drop table aliases;
create table aliases (                -- worked out by `persons.py`
    player integer primary key references players on delete cascade,
    person integer not null references players on delete cascade
);
create index aliases_by_person on aliases (person);
create view people as
    select id as player, coalesce(person, id) as person
    from players left join aliases on player = id;

alter table imports add column vouched integer not null default 0;  -- nobody picked its boards
alter table import_copies add column named_date text;  -- in the name of the file

-- The copies of one deal with the same names in the same seats are one record, or several if the
-- deal was played again. `corrections.py` chooses the copy that stands for each record.
drop index copies_by_deal;
drop index superseded;
alter table copies rename column record to seated;
alter table copies drop column result;
alter table copies add column calls blob not null default x'';  -- a hash
alter table copies add column number integer;
alter table copies add column dealer integer;
alter table copies add column declarer integer;
alter table copies add column winner integer;  -- stands for this copy, if it is not current
alter table copies add column overruled integer not null default 0;  -- a later copy corrects it
create index copies_by_deal on copies (deal, seated, digest, current, score_ns);
create index superseded on copies (winner) where winner not null;
alter table sides add column has_robot integer not null default 0;

-- Checksums, by `checksums.py`.
create table notes_checksum (value integer not null);
alter table scores add column seal_ns integer not null default 0;
alter table scores add column seal_ew integer not null default 0;
alter table standings add column boards_seal integer not null default 0;
alter table standings add column seal integer not null default 0;
delete from standings;

create table loose (                  -- the boards that count for nothing in a person's standings
    person integer not null,
    copy integer not null references copies on delete cascade,
    primary key (person, copy)
) without rowid;
create index loose_by_copy on loose (copy);

-- Whose a dismissal is, so that it can be exported and erased after its board has been withdrawn.
alter table dismissals add column deal blob;
alter table dismissals add column first integer references players on delete cascade;
alter table dismissals add column second integer references players on delete cascade;

-- Each record's current copy, whose date and event `corrections.py` takes from the latest copy that
-- has them. Failing that, the date is the director's, the file name's or the import's.
create view played as
    select id as copy, deal, calls, seated, fullness, seats_known, number, dealer, declarer,
        event, date as own_date,
        coalesce(date, (
            select coalesce(
                substr(max(printf('%19d', import) || imports.date), 20),
                substr(max(printf('%19d', import) || named_date), 20),
                substr(min(imported_at), 1, 10)
            )
            from (
                select copies.id as copy
                union all
                select id from copies other where other.winner = copies.id
            ) cross join import_copies using (copy) cross join imports on imports.id = import
        )) as date
    from copies where current;
