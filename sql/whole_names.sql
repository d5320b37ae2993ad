-- name_similarity and name_keys on whole names, whose parts may be missing, joined or in another order.
\pset format unaligned
\pset null NULL

CREATE TEMPORARY TABLE pairs (is_same boolean, a text, b text);
INSERT INTO pairs SELECT true, * FROM (VALUES
	-- Missing parts, titles and particles
	('Иван Иванович Петров', 'Ivan Petrov'), ('Петров Иван Иванович', 'Mr Ivan Petrov'),
	('Dr. Ann K. Weber', 'Weber, Ann Katrin'), ('Prof. Dr. Ann Weber', 'Ann Katrin Weber'),
	('Ludwig van Beethoven', 'Ludwig Beethoven'), ('Osama bin Laden', 'Bin Ladin, Usama'),
	('Sheikh Ali Tikriti', 'Ali Hassan al-Tikriti'), ('Ana María García López', 'Maria Garcia'),
	('Anna Le', 'Anna Marie Le'), ('Mr Smith', 'Smith'), ('Ali bin Hassan', 'Ali Hassan bin Omar'),
	('Pablo Diego José Francisco de Paula Juan Nepomuceno Ruiz Picasso', 'Pablo Picasso'),
	-- Initials and short forms
	('D Baker', 'Donald Baker'), ('JC Juncker', 'Jean-Claude Juncker'), ('Ю. Петров', 'Iurii Petrov'),
	('Петров Иван Иванович', 'I. I. Petrov'), ('C. Weber', 'Cecilia Weber'), ('एम. के. शर्मा', 'M. K. Sharma'),
	('Chris Evans', 'Christopher Evans'), ('Md. Karim', 'Mohammed Karim'),
	('Smith JA', 'John Andrew Smith'), ('Smith JA', 'SMITH JA'), ('MS Dhoni', 'Mahendra Singh Dhoni'),
	('Bob Smith', 'Smith, Robert'), ('Ben Cole', 'Benjamin Cole'), ('Narendrabhai Modi', 'Narendra Modi'),
	('К. Вебер', 'Carl Weber'), ('Y. Petrov', 'Iurii Petrov'), ('J.R.J. Smith', 'Smith, J.R.J.'),
	-- Short words that are no initials
	('Wei LI', 'Li Wei'), ('Omar EL AMRANI', 'Omar Ali Amrani'), ('Ravi s/o Kumar', 'Ravi Anand Kumar'),
	('José Ortega y Gasset', 'José María Ortega Gasset'), ('John Smith MD', 'John A. Smith'),
	('Dr.-Ing. Karl Benz', 'Karl Friedrich Benz'), ('Yves St Laurent', 'Yves Saint-Laurent'),
	-- Joined and split parts
	('김지훈', 'Jihun Kim'), ('Wang Xiao Ming', '王小明'), ('PutinVladimir', 'Vladimir Putin'),
	('Abd al-Rahman Khan', 'Abdulrahman Khan'), ('Jan van der Berg', 'Jan Vanderberg'),
	('Ali Al Sheikh', 'Ali Alsheikh'), ('Saud Nashmi Al-Hariji', 'Saud Alhariji'), ('Sean O Brien', 'Seán O’Brien'),
	-- Spellings, slips and numbers
	('Jurij Petroff', 'Юрий Петров'), ('Krishna Sharma', 'कृष्ण शर्मा'), ('Lee Min-ho', 'Yi Minho'),
	('Дональд Трамп', 'Donald Trump'), ('도널드 트럼프', 'Donald Trump'), ('정경호', 'Jeong Gyeong Ho'),
	('Pavel Dimirtov', 'Pavel Dimitrov'), ('Igor Sech1n', 'Igor Sechin'),
	('John Smith III', 'John Smith 3rd'), ('John V. Smith', 'John Smith Jr.'), ('Henry VIII', 'Henry 8'),
	('Laxmi Narayan', 'Lakshmi Narayan'), ('Симон Вейль', 'Simone Weil'),
	('Jürgen Müller', 'MUELLER, Juergen')
) AS same;
INSERT INTO pairs SELECT false, * FROM (VALUES
	-- A part contradicts.
	('Иван Иванович Петров', 'Ivan Ivanovich Sidorov'), ('Oleg Nikolaevich Orlov', 'Oleg Konstantinovich Orlov'),
	('D Baker', 'Ann Baker'), ('John A Smith', 'John B Smith'), ('John A Smith', 'John Brian Smith'),
	('Kim Do Hyun', 'Kim Ji Hyun'), ('Nguyen Van Minh', 'Nguyen Thi Minh'), ('حسن علي', 'Hussein Ali'),
	('Xi Jin Ping', 'Li Jin Ping'), ('Tim Smith', 'Tom Smith'), ('张伟', 'Zheng Wei'), ('محمود علي', 'Mohammed Ali'),
	('Smith JA', 'Smith JB'), ('C. Smith', 'K. Smith'), ('J. Lee', 'Young Lee'), ('Wei LI', 'Wei Lam'),
	('John f Kennedy', 'John B Kennedy'),
	('Ann Green', 'Ann Greenberg'), ('Wang Wei', 'Wang Weiming'), ('王丹', '王丹阳'), ('김민수', '김민서'),
	-- The order within a word
	('김지민', 'Kim Min-ji'), ('Jean-Paul Roux', 'Paul-Jean Roux'), ('Иванов И.П.', 'Иванов П.И.'),
	-- Women and men, fathers and sons
	('Maria Rossi', 'Mario Rossi'), ('Daniel Rossi', 'Daniela Rossi'), ('Иван Петров', 'Ivana Petrova'),
	('سمير حداد', 'Samira Haddad'), ('Mr J Smith', 'Mrs J Smith'), ('Ivan Petrov', 'Sergey Ivanovich Petrov'),
	('Евгений Ким', 'Евгения Ким'), ('Giovanni Neri', 'Giovanna Neri'), ('Simon Weil', 'Simone Weil'),
	('Alexandre Costa', 'Alexandra Costa'), ('João Silva Júnior', 'João Silva Neto'),
	('Ivan Petrov', 'Ivan Petrovich'), ('Ali bin Hassan', 'Hassan bin Ali'),
	('Salman bin Abdulaziz', 'Mohammed bin Salman bin Abdulaziz'),
	-- Numbers
	('John Smith II', 'John Smith III'), ('John Smith Jr', 'John Smith Sr'), ('Gustav Adolf VI', 'Gustav Adolf II'),
	('Flat 1, 23 High St', 'Flat 12, 3 High St'), ('customer1', 'customer2'),
	-- Too little is shared.
	('Ivan', 'Ivan Petrov'), ('Mr Smith', 'Mr John Smith'), ('al-Rawi', 'Omar al-Rawi'), ('J. S.', 'John Smith')
) AS different;

SELECT a, b, name_similarity(a, b) AS misjudged FROM pairs WHERE (name_similarity(a, b) >= 0.8) <> is_same;
SELECT a, b AS not_found FROM pairs WHERE is_same AND NOT name_keys(a) && name_keys(b);
SELECT a, b AS asymmetric FROM pairs WHERE name_similarity(a, b) <> name_similarity(b, a);

-- What is missing costs less than what contradicts.
SELECT other, name_similarity('Иван Иванович Петров', other)::numeric(3, 2) AS score
FROM unnest(ARRAY['Petrov, Ivan Ivanovich', 'Dr Ivan Ivanovich Petrov', 'Ivan Petrov', 'I. I. Petrov', 'Petrov',
                  'Ivan Konstantinovich Petrov', 'Ivan Ivanovich Sidorov', 'Maria Schmidt']) AS other;

-- A name that comes again is read again if its language is another.
SELECT language, name_similarity('陳大文', 'Chan Tai Man', language) >= 0.8 AS is_same
FROM unnest(ARRAY['zh', 'zh-HK', 'zh-HK', 'zh-TW', NULL, 'yue']) AS language;

-- One shared part is not enough for a key, and an initial does not make its words find each other.
SELECT a, b, name_keys(a) && name_keys(b) AS share
FROM (VALUES ('Ivan Petrov', 'Ivan Sidorov'), ('Ivan Petrov', 'Igor Petrov'), ('I. Petrov', 'Igor Petrov'),
             ('D. Petrov', 'Igor Petrov'), ('Mr Ali al-Amin', 'Mr Omar al-Rawi'),
             ('Customer 1', 'Customer 2')) AS pairs (a, b);

SELECT name, name_keys(name) FROM unnest(ARRAY[NULL, '', '-?', '🙂', 'Ivan Petrov', 'Dr', '𓀀 7']) AS name;
SELECT name_keys('Григорій Шевченко', 'uk') && name_keys('Hryhorii Shevchenko');
SELECT name_keys('Ann', 'not a language');

-- Initials that take more room than there is
SELECT name_keys('A B D K L M Smith') && name_keys('Smith M L K D B A');

-- There are at most 32 keys, and each fits an index.
SELECT cardinality(keys), (SELECT max(octet_length(key)) FROM unnest(keys) AS key) AS longest
FROM (VALUES ('A B C D G Smith'), (repeat('Иван', 1000) || ' ' || repeat('𓀀', 100000)),
             ((SELECT string_agg(md5(i::text), ' ') FROM generate_series(1, 10000) AS i))) AS names (name),
     name_keys(name) AS keys;

-- They serve a GIN index, and a join on unnest.
CREATE INDEX ON pairs USING gin (name_keys(a));
SET enable_seqscan = off;
SELECT a FROM pairs WHERE name_keys(a) && name_keys('Weber, A.') ORDER BY a;
SELECT DISTINCT a FROM pairs, unnest(name_keys(a)) AS key
WHERE key IN (SELECT unnest(name_keys('Weber, A.'))) ORDER BY a;
