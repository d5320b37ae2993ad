-- The scripts of Asia, Africa and the Americas. The spellings are model-labelled.
\pset format unaligned
\pset tuples_only on

-- Lists the names, given as "native=spelling, ...", that come out otherwise. Spacing is ignored,
-- because most of these scripts write none inside a name.
CREATE FUNCTION pg_temp.misspelled(language text, names text) RETURNS SETOF text
BEGIN ATOMIC
	SELECT format('%s is %s, not %s', native, result, spelling)
	FROM regexp_split_to_table(names, ',\s+') AS pair,
	     split_part(pair, '=', 1) AS native, split_part(pair, '=', 2) AS spelling,
	     romanize(native, language, 'error') AS result
	WHERE replace(lower(result), ' ', '') IS DISTINCT FROM replace(lower(spelling), ' ', '');
END;

-- The check itself can fail.
SELECT lower(pg_temp.misspelled('hi', 'राम=Rama, सीता=Sita') COLLATE "C");

-- Hindi drops inherent vowels at the end and between single consonants, but not after a cluster.
SELECT pg_temp.misspelled(NULL,
	'राम शर्मा=Ram Sharma, कुमार=Kumar, कानपुर=Kanpur, जबलपुर=Jabalpur,
	पटना=Patna, दरभंगा=Darbhanga, गांधीनगर=Gandhinagar, कृष्ण=Krishna,
	महेंद्र=Mahendra, हिमालय=Himalaya, न=na');

-- The last part of a name keeps its vowel, and r and h close a syllable.
SELECT pg_temp.misspelled(NULL,
	'अमरावती=Amravati, प्रजापति=Prajapati, सावरकर=Savarkar, परभणी=Parbhani,
	विजया=Vijaya, अहमदाबाद=Ahmadabad, सूरजकुंड=Surajkund, ग़ाज़ियाबाद=Ghaziabad,
	प्रिया=Priya, पृथ्वी=Prithvi');

-- Its nasals, dotted letters and settled endings
SELECT pg_temp.misspelled(NULL,
	'मुंबई=Mumbai, झाँसी=Jhansi, मुज़फ़्फ़रनगर=Muzaffarnagar, अलीगढ़=Aligarh,
	भीलवाड़ा=Bhilwara, ऋषिकेश=Rishikesh, मनमोहन सिंह=Manmohan Singh, संदीप=Sandip,
	जयपुर=Jaipur, ज्ञान=Gyan');

-- Other languages in Devanagari
SELECT pg_temp.misspelled('mr',
	'ज्ञानेश्वर=Dnyaneshwar, जळगाव=Jalgaon, कुलकर्णी=Kulkarni, वर्धा=Wardha, चव्हाण=Chavan');
SELECT pg_temp.misspelled('ne',
	'विराटनगर=Biratnagar, श्रेष्ठ=Shrestha, गुरुङ=Gurung, बसन्त=Basanta,
	देवकोटा=Devkota, हेटौंडा=Hetauda');
SELECT pg_temp.misspelled('sa',
	'राम=Rama, योग=Yoga, संस्कृतम्=Samskritam');

-- Bengali and Assamese
SELECT pg_temp.misspelled(NULL,
	'রবীন্দ্রনাথ=Rabindranath, জলপাইগুড়ি=Jalpaiguri, বিশ্বাস=Biswas, পুরুলিয়া=Purulia,
	সুকান্ত=Sukanta, সোনারগাঁও=Sonargaon, দেওয়ান=Dewan, গুৱাহাটী=Guwahati,
	যোৰহাট=Jorhat, সৌমিত্র=Soumitra, ব্যাংক=bank, প্রিয়া=Priya, ইউসুফ=Yusuf');

-- Gurmukhi, Gujarati and Odia
SELECT pg_temp.misspelled(NULL,
	'ਅੰਮ੍ਰਿਤਸਰ=Amritsar, ਗੁਰਪ੍ਰੀਤ ਸਿੰਘ=Gurprit Singh, ਹਰਿੰਦਰ=Harinder, ਗਿੱਲ=Gill,
	રાજકોટ=Rajkot, ભાવનગર=Bhavnagar, દ્વારકા=Dwarka, ଭୁବନେଶ୍ୱର=Bhubaneswar,
	ଯାଜପୁର=Jajpur, ବସନ୍ତ=Basanta, ବାରିପଦା=Baripada, મહેતા=Mehta, ઝવેરી=Zaveri, ફાલ્ગુની=Falguni');

-- Tamil and Malayalam voice a stop by its place.
SELECT pg_temp.misspelled(NULL,
	'சென்னை=Chennai, தஞ்சாவூர்=Thanjavur, முருகன்=Murugan, சுந்தர்=Sundar,
	முத்து=Muthu, இராமநாதபுரம்=Ramanathapuram, ஃபாத்திமா=Fathima, തിരുവനന്തപുരം=Thiruvananthapuram,
	ആലപ്പുഴ=Alappuzha, ഇടുക്കി=Idukki, കണ്ണൂർ=Kannur, കൊച്ചി=Kochi');

-- The parts of southern names, and their Sanskrit clusters
SELECT pg_temp.misspelled(NULL,
	'மதுரை=Madurai, செந்தில்=Senthil, காரைக்குடி=Karaikudi, சிவகாசி=Sivakasi,
	கிருஷ்ணன்=Krishnan, மீனாட்சி=Meenakshi, பாலாஜி=Balaji, ராஜகோபால்=Rajagopal,
	കോഴിക്കോട്=Kozhikode, വർക്കല=Varkala, ശബരിമല=Sabarimala, ചാലക്കുടി=Chalakudy,
	వెంకటేశ్వర=Venkateswara, ಗೌಡ=Gowda, ಕುಮಾರಸ್ವಾಮಿ=Kumaraswami,
	වීරවිල=Weerawila, සනත්=Sanath');

-- Telugu, Kannada and Sinhala keep their inherent vowels.
SELECT pg_temp.misspelled(NULL,
	'విజయవాడ=Vijayawada, గుంటూరు=Guntur, శ్రీకాకుళం=Srikakulam, ಬೆಂಗಳೂರು=Bengaluru,
	ಚಿತ್ರದುರ್ಗ=Chitradurga, ಹಂಪಿ=Hampi, මොරටුව=Moratuwa, දඹුල්ල=Dambulla,
	ශ්‍රී ලංකා=Sri Lanka');

-- Thai: leading vowels, clusters, finals, and consonants that spell vowels
SELECT pg_temp.misspelled(NULL,
	'ขอนแก่น=Khon Kaen, หาดใหญ่=Hat Yai, ดอนเมือง=Don Mueang, ห้วยขวาง=Huai Khwang,
	ปากเกร็ด=Pak Kret, คลองเตย=Khlong Toei, ภูเขียว=Phu Khiao, เจริญ=Charoen,
	สวนหลวง=Suan Luang, บรรหาร=Banhan');

-- Thai: unwritten vowels, silent letters, and finals that are said twice
SELECT pg_temp.misspelled(NULL,
	'สมชาย=Somchai, กมล=Kamon, มงคล=Mongkhon, เดชอุดม=Det Udom,
	หล่มสัก=Lom Sak, สมศักดิ์=Somsak, จันทร์=Chan, สมัคร=Samak,
	ศรีราชา=Si Racha, วิทยา=Witthaya, วรรณา=Wanna, ราชเทวี=Ratchathewi,
	เเม่นํ้า=Mae Nam');

-- Thai: letters that look like part of another syllable
SELECT pg_temp.misspelled(NULL,
	'ไพลิน=Phailin, เพลิน=Phloen, เจียวกระโทก=Chiaokrathok, ปิยพร=Piyaphon,
	กาญจนา=Kanchana, พิพัฒน์=Phiphat, มธุรส=Mathurot, ทองอยู่=Thongyu, เผด็จ=Phadet');

-- Thai: a cluster after a leading vowel, ว as the vowel ua, and ะ after a vowel of two letters
SELECT pg_temp.misspelled(NULL,
	'ไพร=phrai, ใคร=khrai, ควร=khuan, นเรศวร=Naresuan, พรวน=phruan, ครวญ=khruan, บวช=buat,
	ควาย=khwai, เยอะ=yoe, ผัวะ=phua');

-- Thai: a leading vowel that belongs to the second consonant, and an r that is silent before a final
SELECT pg_temp.misspelled(NULL,
	'เสวย=sawoei, เฉลย=chaloei, เสมือน=samuean, เกษียณ=kasian, เมล็ด=malet, เผชิญ=phachoen,
	แมลง=malaeng, เปลือก=plueak, เหมือน=muean, เซบียา=Sebiya, สามารถ=Samat, ปรารถนา=Pratthana');

-- A repetition mark says the last syllable again, also after a space. It never becomes a number.
SELECT romanize(word)
FROM unnest(ARRAY['เด็กๆ', 'เด็ก ๆ', 'แฟ้มต่างๆ', 'สบายๆ', 'ขนมๆ', 'มาเร็วๆนะ', 'ฮ่าๆๆ', 'ดีๆ5',
                  'ອື່ນໆ', 'ຄວາມ ໆ', 'ផ្សេងៗ', 'ដាច់ៗ', 'នីមួយៗ', 'ស្ត្រីៗ', 'ឯងៗ', '5ๆ']) AS word;

-- Lao, Khmer, Burmese and Tibetan
SELECT pg_temp.misspelled(NULL,
	'ປາກເຊ=Pakxe, ທ່າແຂກ=Thakhek, ຊຳເໜືອ=Xam Neua, ຫຼວງ=Louang,
	ບຸນຍັງ=Boungnang, ភ្នំពេញ=Phnom Penh, អង្គរ=Angkor, បន្ទាយស្រី=Banteay Srei,
	ប៉ោយប៉ែត=Paoy Pet, မော်လမြိုင်=Mawlamyaing, တောင်ကြီး=Taunggyi, သန်းရွှေ=Than Shwe,
	လှိုင်=Hlaing, ལྷ་ས=Lhasa, བསོད་ནམས=Sonam, དབང་ཕྱུག=Wangchuk,
	སྒྲོལ་མ=Drolma, ວັງວຽງ=Vang Vieng, ໄກສອນ=Kaysone, បុប្ផា=Bopha');

-- Arabic: written vowels are kept, and others guessed.
SELECT pg_temp.misspelled(NULL,
	'دِمَشْق=Dimashq, بَيْرُوت=Bayrut, مُحَمَّد=Muhammad, محمد=Muhammad,
	أحمد=Ahmad, سعيد=Said, خالد=Khalid, فاطمة=Fatima,
	محمود=Mahmud, مروان=Marwan, الرياض=al-Riyad, عبد الرحمن=Abd al-Rahman,
	كـريـم=Karim');

-- Other languages in the Arabic script
SELECT pg_temp.misspelled('fa',
	'شیراز=Shiraz, اهواز=Ahvaz, فرهنگ=Farhang, علیرضا=Alireza,
	نجف‌آباد=Najafabad');
SELECT pg_temp.misspelled('ur',
	'کراچی=Karachi, پاکستان=Pakistan, جھنگ=Jhang, نواز شریف=Nawaz Sharif');
SELECT pg_temp.misspelled('ug',
	'ئۈرۈمچى=Urumchi, قەشقەر=Qeshqer');
SELECT pg_temp.misspelled('ckb',
	'هەولێر=Hewler, سلێمانی=Silemani, کوردستان=Kurdistan');

-- Points show the article's silent letters, the case endings and the diphthongs.
SELECT pg_temp.misspelled(NULL,
	'الرِّيَاض=ar-Riyad, الشَّمْس=ash-Shams, القَمَر=al-Qamar, عَبْدُالرَّحْمٰن=Abdurrahman,
	بِالْقَلَمِ=bilqalami, كِتَابٌ=kitabun, مَدْرَسَةٌ=madrasatun, كَتَبُوا=katabu, اللَّه=Allah');
SELECT pg_temp.misspelled('fa',
	'اِصفَهان=Esfahan, اُرومیه=Orumiyeh, شِیراز=Shiraz, سِیِّد=Seyyed, حُسَین=Hoseyn,
	نَوروز=Nowruz, مُعَلِّم=moallem, خانهٔ=khaneh-ye, نُه=noh, گُلِستان=Golestan');
SELECT pg_temp.misspelled('ur', 'خَیبَر=Khaibar, دَولَت=daulat, پاکِستان=Pakistan');
SELECT pg_temp.misspelled(NULL,
	'שֶׁבַע=Sheva, רוּחַ=ruah, רֹאשׁ=rosh, הוּא=hu, מִצְוֹת=mitzvot, עָלָיו=alav,
	יְהוֹשֻׁעַ=Yehoshua, בְּרֵאשִׁית=bereshit');

-- Hebrew, Syriac and Thaana
SELECT pg_temp.misspelled(NULL,
	'יְרוּשָׁלַיִם=Yerushalayim, יִשְׂרָאֵל=Yisrael, שָׁלוֹם=Shalom, שלום=Shalom,
	רמת גן=Ramat Gan, דימונה=Dimona, כפר תבור=Kfar Tavor, תל אביב=Tel Aviv,
	ג''ינה=Jina, ג׳ינה=Jina, ܡܪܢ=Maran, ދިވެހި=Dhivehi');

-- Words of running text and addresses
SELECT pg_temp.misspelled(NULL,
	'הוא לא בא=hu lo ba, רע=ra, מושב=moshav, רחוב=rehov, באר שבע=Beer Sheva, קריית גת=Kiryat Gat,
	عين شمال=Ayn Shamal, دير حسين=Dayr Husayn, এবং সমস্ত=ebang samasta, চরআলগী=Charalgi,
	കുന്ന്=kunnu, പറമ്പ്=parambu, പാലക്കാട്=Palakkad, செய்யச்=seyyach, แม่สรวย=Mae Suai, ឯង=aeng');
SELECT pg_temp.misspelled('fa',
	'من و ما=man va ma, دارند=darand, آورد=avard, سبز=sabz, قاسم=Qasem, خانه‌ی=khaneh-ye, علیا=Olya');
SELECT pg_temp.misspelled('ur', 'یہ ایک نام ہے=yeh ek nam hai, اور وہ جو ہیں=aur woh jo hain');

-- Ethiopic
SELECT pg_temp.misspelled(NULL,
	'ጎንደር=Gonder, ባሕር ዳር=Bahir Dar, ተስፋዬ=Tesfaye, ግርማ=Girma,
	መንግሥቱ=Mengistu, ሰላም=Selam, በቀለ=Bekele, ትዕግሥት=Tigist');

-- Its numerals leave out zeros and leading ones.
SELECT pg_temp.misspelled(NULL,
	'፳=20, ፻=100, ፪፻፭=205, ፲፱፻፹፭=1985,
	፼=10000, ፼፭=10005, ፼፻=10100, ፪፼፫፻፵=20340,
	፻፼=1000000');

-- Canadian syllabics, Cherokee, Tifinagh, N'Ko, Ol Chiki and Meetei Mayek
SELECT pg_temp.misspelled(NULL,
	'ᐃᖃᓗᐃᑦ=Iqaluit, ᓄᓇᕗᑦ=Nunavut, ᑰᔾᔪᐊᖅ=Kuujjuaq, ᏣᎳᎩ=Tsalagi,
	Ꮳꮃꭹ=Tsalagi, ⵜⴰⵎⴰⵣⵉⵖⵜ=Tamazight, ߒߞߏ=Nko, ᱥᱟᱱᱛᱟᱲᱤ=Santari,
	ꯏꯝꯐꯥꯜ=Imphal, ꯃꯅꯤꯄꯨꯔ=Manipur');

-- Each script's punctuation
SELECT romanize('राम। أحمد، حسن؟ ሰላም። ភ្នំ។ בן־דוד'), romanize('ሰላም፡ለዓለም፡ ሰላም፡፡'), romanize('公司，（北京）');

-- Neighbours in ASCII stay as they are, also those that the rules use as their own notation.
SELECT romanize('KGC कमल aT-กมลB AL-حسن w');

-- Letters in any order give ASCII, with none of the rules' markers left.
SELECT setseed(0.5);
WITH blocks (first, last, language) AS (
	VALUES (x'05B0', x'05EA', 'he'), (x'0621', x'0655', 'ar'), (x'0621', x'06D3', 'fa'),
	       (x'0621', x'06D3', 'ur'), (x'0710', x'074A', 'syr'), (x'0901', x'094D', 'hi'),
	       (x'0901', x'094D', 'ne'), (x'0981', x'09CE', 'bn'), (x'0A01', x'0A71', 'pa'),
	       (x'0B82', x'0BCD', 'ta'), (x'0D02', x'0D4D', 'ml'), (x'0E01', x'0E4E', 'th'),
	       (x'0E81', x'0ECD', 'lo'), (x'0F40', x'0FBC', 'bo'), (x'1000', x'103F', 'my'),
	       (x'1200', x'135A', 'am'), (x'1780', x'17D3', 'km')
), words AS MATERIALIZED (
	SELECT language, string_agg(letter, '') AS word
	FROM (SELECT language, i / 6 AS number, chr(first::int + (random() * (last::int - first::int))::int)
	      FROM blocks, generate_series(0, 2999) AS i) AS drawn (language, number, letter)
	WHERE romanize(letter, language, 'null') IS NOT NULL
	GROUP BY language, number
)
SELECT count(*) AS words, count(*) FILTER (WHERE romanize(word, language, 'null') IS NULL) AS failed
FROM words;
