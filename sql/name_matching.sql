-- name_key, and name_similarity of spellings. whole_names.sql has parts that differ.
\pset format unaligned
\pset null NULL

SELECT name_key('محمد') = name_key('Mohammed') AS arabic,
       name_key('김민수') = name_key('Kim Min Soo') AS korean,
       name_key('Müller') = name_key('MUELLER') AS german,
       name_key('Иванов') <> name_key('Petrov') AS others,
       name_similarity('Юлия Петрова', 'Petrova, Julia') >
       name_similarity('Юлия Петрова', 'Julia Peters') AS ranked;

-- The spellings on a line have one key, and no two lines have the same.
CREATE TEMPORARY TABLE people AS SELECT number, spelling
FROM unnest(ARRAY[
	'Юлия|Yulia|Julia|Iuliia|Yuliya|Julija|YULIA|Júlia',
	'Юлия Петрова|Julia Petrova|IULIIA PETROVA|YuliaPetrova|Yulia-Petrova.',
	'Петрова Юлия|Petrova, Julia|PETROVA IULIIA',
	'Оля|Olya|Olia', 'Петров|Petrov|Petroff', 'Петрова|Petrova',
	'Сергей|Cергей|Sergey|Sergei|Serguei|Sergej|Siarhei|Serhii',
	'Дмитрий Сергеев|Dmitry Sergeyev|DMITRII SERGEEV|Dmitrij Sergejev',
	'Александр|Alexander|Aleksandr|Aleksander', 'Александра|Alexandra',
	'Елена|Elena|Yelena|Jelena', 'Фёдор|Fyodor|Fedor|Fjodor', 'Чайковский|Tchaikovsky|Chaykovskiy',
	'Щукин|Shchukin|Schukin|Szczukin', 'Ольга|Olga|Olha|Volha',
	'محمد|Mohammed|Muhammad|Mohamed|Mohamad', 'محمود|Mahmoud|Mahmud|Makhmud',
	'أحمد|Ahmed|Ahmad|Akhmed', 'حميد|Hamid|Hameed', 'حسن|Hassan|Hasan', 'Hussein|Hossain|Husayn',
	'عبد الرحمن|Abdul Rahman|Abdulrahman|Abdel-Rahman|Abd al-Rahman',
	'يوسف|Yusuf|Youssef|Joseph|Iosif', 'فاطمة|Fatima|Fatimah|Fatemeh',
	'שרה כהן|Sarah Cohen|Sara Kohen', 'Yitzhak|Itzhak',
	'이|Lee|Yi|Rhee|Li', '이민호|Lee Min-ho|Yi Minho|Rhee Min Ho|YIMINHO', '김민호|Kim Min-ho|Gim Minho',
	'박|Park|Bak|Pak', '박지성|Park Ji-sung|Bak Jiseong|Pak Chi-song', 'Ji-sung Park|Jiseong Bak',
	'최영준|Choi Young-joon|Choe Yeongjun', '정경호|Jung Kyung-ho|Chung Kyong Ho|Jeong Gyeongho',
	'임태훈|Lim Tae-hoon|Im Taehun|Yim Tae Hun', 'Parker', 'Baker',
	'Sarah Adams|Sara Adams', 'אברהם|Avraham|Abraham', 'חיים|Haim|Chaim', 'رشيد|Rashid|Rachid',
	'جمال|Jamal|Gamal|Djamal', 'Nur al-Din|Noureddine', 'Жанна|Zhanna|Janna', 'Yasmin|Jasmine',
	'Рабинович|Rabinowicz|Rabinovitz', 'Петрович|Petrović', 'Владимир|Wladimir', 'Богдан|Bohdan',
	'Михаил|Mikhail|Michael|Michail', 'Nicholas|Nikolas', 'Schmidt|Schmitt', 'Thompson|Thomson',
	'Надежда|Nadezhda|Nadejda', 'Clarke|Clark', 'Ashleigh|Ashley', 'Jeffrey', 'Avery',
	'Wang', 'Fang', 'Yang', 'Jang|Chang', 'Kim Min-su', 'Kim Min-ju', 'Dina', 'Tina',
	'王小明|Wang Xiaoming|WANG XIAO MING', 'Νίκος|Nikos|Nicos',
	'O''Brien|OBrien|O’Brien|o brien', 'van der Berg|Vanderberg', 'Šimon|Simon|Шимон',
	-- Short names keep their vowels.
	'علي|Ali|Aly', 'Eli', 'Alla', 'Ella', 'Lu', 'Liam', 'Wu|Woo', 'Ai', 'Bo', 'A', 'J.', 'H',
	-- Digits and letters with no spelling are not lost.
	'Customer 1', 'Customer 11', 'Customer 2', '𓀀', '𓀁', 'Ali 𓀀'
]) WITH ORDINALITY AS lines (line, number), string_to_table(line, '|') AS spelling;

SELECT string_agg(spelling || ' ' || name_key(spelling), ', ') AS parted FROM people
GROUP BY number HAVING count(DISTINCT name_key(spelling)) <> 1;
SELECT string_agg(spelling, ', ') AS confused FROM people
GROUP BY name_key(spelling) HAVING count(DISTINCT number) > 1;

-- A word is read the same whatever follows it.
SELECT a, b FROM (VALUES ('Ivanovitch Lukin', 'Ivanovich Lukin'), ('Нечаев', 'Nechaev'), ('Đorđe', 'Ђорђе'),
                         ('Mark Harris', 'Marc Harris'), ('Abdullah Omar', 'Abdulla Omar'),
                         ('Clarke Adams', 'Clark Adams'), ('Paul Deng', 'Paul Dang'),
                         ('Kim Seok Ho', 'Kim Seokho'), ('Shah Alam', 'Shahalam')) AS pairs (a, b)
WHERE name_key(a) <> name_key(b);

-- A name with no letter or digit joins nobody, and is like nobody.
SELECT name_key(name), name_similarity(name, name) AS with_itself, name_similarity(name, 'Ann')
FROM unnest(ARRAY[NULL, '', ' ', '-', '?.', '—', '🙂']) AS name;

-- The language chooses a reading, and leaves the keys of Latin spellings as they are.
SELECT name_key('Григорій', 'uk') = name_key('Hryhorii') AS key,
       name_similarity('Ольга', 'Olha', 'uk') AS similarity,
       name_key('Müller', 'de') = name_key('Muller') AS latin;
SELECT name_key('Ann', 'not a language');
SELECT name_similarity('Ann', 'Anne', 'not a language');

-- The same parts give 1, in any order. How they are divided matters little.
SELECT a, b, round(name_similarity(a, b)::numeric, 2) AS similarity
FROM (VALUES ('Иван Петров', 'PETROV, Ivan'), ('José García-López', 'Lopez Garcia Jose'),
             ('Cергей', 'Sergey'), ('김민준', 'Minjun Kim'), ('Lee Min-ho', 'Minho Yi'),
             ('Abdul Rahman Alsayed', 'Al Sayed, Abdulrahman'), ('Petr Petrov', 'Petrov Pyotr'),
             ('Mohammed', 'Muhammad'), ('Mohammed', 'Mahmoud'), ('Julia', 'Yulia'),
             ('Ivan Sergeyevich Petrov', 'Ivan Petrov'), ('Ivan Petrov', 'Maria Schmidt'),
             ('𓀀', '𓀀')) AS pairs (a, b);

-- Each spelling is nearest to one of its own line, unless another line has its parts in another order.
SELECT spelling AS misled, nearest.name
FROM people AS one,
     LATERAL (SELECT number, spelling AS name FROM people WHERE spelling <> one.spelling
              ORDER BY name_similarity(spelling, one.spelling) DESC, number = one.number DESC
              LIMIT 1) AS nearest
WHERE nearest.number <> one.number AND spelling ~ '[^\x01-\x7F]' AND spelling !~ 'Петрова'
  AND EXISTS (SELECT FROM people WHERE number = one.number AND spelling <> one.spelling);

-- A key takes any length, and a comparison has a limit.
SELECT length(name_key(repeat('Иван ', 100000))) AS long,
       length(name_key(repeat('y', 500000))) AS one_vowel;
SELECT name_similarity(repeat('a b ', 250), repeat('b a ', 250)) AS many_parts,
       name_similarity(repeat('x', 1000), repeat('y', 500)) < 0.1 AS one_part;
SELECT name_similarity('Ann', repeat('я', 501));

-- An index serves a join.
CREATE INDEX ON people (name_key(spelling));
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SELECT spelling FROM people WHERE name_key(spelling) = name_key('Махмуд') ORDER BY 1;
