//! Every word that the reader knows, as data.
//!
//! A wording needs none of them: shapes are learned from repetition. These words settle what
//! repetition cannot, such as direction, and explain the lines that are not moves.

use std::sync::LazyLock;

use compact_str::CompactString;

use crate::lookup::Lookup;

/// Gives each sense a bit in [`Sense`], and lists its words in `WORDS`.
macro_rules! senses {
    ($(#[doc = $doc:literal] $name:ident = $words:literal;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }

        bitflags::bitflags! {
            /// What a word can mean. Most words mean nothing; some mean several things.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct Sense: u64 { $(#[doc = $doc] const $name = 1 << Bit::$name as u64;)* }
        }

        const WORDS: &[(Sense, &str)] = &[$((Sense::$name, $words)),*];
    };
}

senses! {
    /// Stands before the peg that a disk leaves.
    FROM = "from frm form fro off gets leftarrow von vom de del desde du depuis da dal dalla dall \
        van från fra od ze z tu từ dari din από с со из от з зі із від من از 从 從 由 自";
    /// Stands before the peg that a disk goes to.
    TO = "to onto into on toward towards rightarrow longrightarrow nach auf zu zum zur a à al au \
        vers sur para pra hacia hasta su alla naar till til do na sang den đến tới qua ke στο на \
        в к до إلى الى به 到 至 向 往";
    /// Stands after the peg that a disk leaves.
    FROM_AFTER = "から より 에서 부터 से থেকে 'dan 'den 'tan 'ten";
    /// Stands after the peg that a disk goes to.
    TO_AFTER = "へ に まで 로 으로 에 까지 पर 'a 'e 'ya 'ye";
    /// Stands before a peg that the move does not touch.
    VIA = "via using by through thru über usando 借助 通过 经过 через";
    /// One disk.
    DISK = "disk disc ring plate sheet dish block piece disco disque scheibe schijf skiva skive \
        krążek dysk kotouč kiekko levy korong cakram piringan dia đĩa anillo plato δίσκο диск \
        кольцо قرص القرص دیسک 盘 盤 盘子 盤子 圆盘 圓盤 碟子 円盤 円板 ディスク 원반 원판 디스크";
    /// Several disks.
    DISKS = "disks discs rings plates sheets dishes blocks pieces discos disques dischi scheiben \
        schijven skivor krążki krążków диска диски дисков дисків";
    /// A peg.
    PEG = "peg rod pole tower stack post pin needle pillar column stick spindle tour tige torre \
        poste pino haste turm stab tiang cột стержень стержня 柱 柱子 塔 座 杆 棒 기둥";
    /// Several disks as one thing: "move the tower".
    HEAP = "tower subtower stack pile";
    /// One move.
    STEP = "step no nr paso passo étape schritt zug шаг ход 步 次 手 回 步骤 回目 手目 단계";
    /// Several moves.
    STEPS = "steps moves times movements pasos movimientos passos movimentos mosse étapes coups \
        déplacements mouvements schritte schritten züge zügen zetten stappen ruchów gerakan \
        langkah bước шагов ходов перемещений кроків 步 次 手 回 步数 次数 手数 回数 횟수 회";
    /// Introduces a sum.
    TOTAL = "total totale totally sum count counter insgesamt gesamt jumlah razem toplam tổng \
        всего итого всього 共 总 總 合计 合計 총";
    /// Makes the next number a name rather than a quantity.
    NTH = "第 제";
    /// Does so for the number before it.
    NTH_AFTER = "st nd rd th 号 號 番 番目 回目 手目 번 번째";
    /// Counts things, where nouns have no plural.
    COUNTER = "个 個 枚 层 層 개";
    /// Asks for input.
    ASK = "enter input please many type choose ingrese ingresa introduzca elija digite escolha \
        informe insira inserisci quantos cuántos cuantos entrez combien eingeben viele podaj \
        masukkan nhập nhap введите введіть 输入 輸入 请 請 多少 入力 입력 몇";
    /// What a prompt asks for.
    SIZE = "n number height size anzahl höhe nombre número numero количество 个数 数量 层数 盘数 \
        枚数 高さ 개수";
    /// Speaks of the puzzle as a whole.
    TASK = "hanoi hanoï hanói toh towers solve solves solving solved solution puzzle problem call \
        calling recursion recursive all everything pegs rods poles posts pins needles pillars \
        ханойская ханойские 汉诺塔 漢諾塔 河内塔 ハノイ 하노이";
    /// Introduces something that looks like a move and is not one.
    GOAL = "goal subgoal task objective aim problem example format usage 目标 任务";
    /// Belongs to a program's source.
    CODE = "print printf println cout def void return int char elif";
    /// Says that something did not happen, or was taken back.
    NOT = "not cannot never don undo invalid illegal error skipped twice back false";
    /// Varies from line to line and means nothing.
    NOISE = "the then next now finally again small smallest medium large largest big biggest br \
        st nd rd th 을 를";
    /// A peg without disks.
    EMPTY = "empty none nil leer vide vacío vazio null пусто 空";
    /// Names the start peg.
    SOURCE = "source src start begin beg origin orig initial init origen origem origine inicio \
        départ depart quelle sorgente 起始 起点 源";
    /// Names a peg between the first and the last.
    SPARE = "spare aux auxiliary auxillary auxilary helper help temp tmp temporary buffer extra \
        other intermediate inter work middle mid center centre central auxiliar auxiliaire \
        ausiliario hilf hilfe zwischen mitte milieu centro medio 辅助 中转 中间 中央 中";
    /// Names the goal peg.
    TARGET = "destination dest dst des target tgt goal end finish final destino destinazione \
        arrivée arrivee ziel 目标 目的 终点";
    /// Names the first peg.
    LEFT = "left first links gauche izquierda esquerda 左";
    /// Names the last peg.
    RIGHT = "right last rechts droit droite derecha direita 右";
    /// Names a peg by counting. Its words are in [`COUNTING`].
    COUNTED = "";
    /// Is done to a disk.
    MOVE = "move moved moving take put place shift transfer carry mover mueve mova sposta \
        déplacer bewege verplaats переместить 移";
    /// Says where a disk is as often as where it goes.
    ON = "on";
    /// Joins a number to its whole, or a tower to its height.
    OF = "of の 的";
    /// May stand between a noun and its number.
    NUMBER_SIGN = "no nr num number id size value nummer numero número numéro номер";
    /// Looks like a label, but goes before a noun.
    ARTICLE = "a i o e y";
    /// Is summed up, and is not moves.
    OTHER_SUM = "time calls seconds ms";
    /// Is followed directly by a bracket, as a function's name is.
    CALLED = "";
    /// Is what a program prints for a value that it does not have.
    BROKEN = "undefined none null nil nan object";
    /// Names one of several runs: "case 2".
    CASE = "case test testcase run trial caso cas";
    /// Makes a size a bound or an example rather than this run's.
    BOUND = "max maximum min least most between up limit recommended default legend";
    /// Is the name of an object that a disk lies on, in a planner's steps.
    SUPPORT = "";
    /// Reports that something went wrong.
    ERROR = "error errors illegal invalid wrong incorrect fail fails failed failure cannot unable \
        impossible forbidden violation rejected refused denied unsolved erreur errore erro fehler \
        fout błąd hata ilegal inválido inválida invalide ungültig ошибка помилка 错误 錯誤 非法 \
        失败 エラー 오류";
    /// Introduces what a program should print.
    EXPECTED = "expected desired esperado esperada attendu attendue erwartete 预期 期望";
    /// Introduces what a program might print.
    EXAMPLE = "example sample ejemplo exemplo exemple esempio beispiel пример 示例 样例";
    /// Belongs to the heading of a piece of homework: "Section A".
    HEADING = "section group class course lab homework hw assignment exercise part week semester \
        team batch division chapter question room name student author teacher instructor grupo \
        clase turma groupe gruppe klasse kelas группа";
    /// Sums up a finished task.
    DONE = "whole entire complete completed finished success successful successfully";
    /// Gives the peg before it a role: "B as spare".
    AS = "as como comme als";
}

impl Sense {
    pub const DIRECTION: Self =
        Self::FROM.union(Self::TO).union(Self::FROM_AFTER).union(Self::TO_AFTER);
    /// Any name for a peg.
    pub const LABEL: Self = Self::SOURCE.union(Self::SPARE).union(Self::TARGET).union(Self::PLACE);
    const PLACE: Self = Self::LEFT.union(Self::RIGHT).union(Self::COUNTED);
}

/// Words that count pegs, each list from the first peg on.
pub const COUNTING: &[&str] =
    &["first second third fourth fifth", "one two three four five", "i ii iii iv v", "甲 乙 丙 丁"];

/// What turns the report of an error into good news, if it comes first.
pub const NEGATIONS: [&str; 5] = ["no", "0", "zero", "without", "nothing"];

/// Numbers in words, from 1 on.
const NUMBERS: &str = "one two three four five six seven eight nine ten";

/// The two words that programs glue to a peg by forgetting a space: `fromA`, `AtoC`.
pub const FROM: &str = "from";
pub const TO: &str = "to";
/// The one word that changes case in its middle without being two.
pub const NOT_A_NUMBER: &str = "NaN";
/// The letters that are pegs when glued to a word. Others make a word of it: `top`, `too`.
pub const GLUED_LETTERS: &str = "abcdsxyz";
/// The small letters that are more often pegs than words or variables.
pub const USUAL_LETTERS: &str = "abcdxyzst";
/// The series of letters in which two can be glued into a move: `AC`, `xz`.
pub const LETTER_SERIES: [&str; 2] = ["abcdefgh", "xyz"];
/// The letter that is a pronoun even as a capital.
pub const PRONOUN: &str = "i";
/// The usual name of the number of disks.
pub const SIZE_LETTER: &str = "n";

/// The commands that start a program, and so follow a shell's prompt.
pub const COMMANDS: &str = "python python2 python3 py java javac gcc g++ cc clang clang++ make \
    node cargo rustc go ruby perl php dotnet ghc runghc runhaskell swipl racket lua bash sh time \
    valgrind echo cat cd ls clingo";

/// What a single letter can stand for, in a set of labels such as `S A D` or `L C R`.
const INITIALS: &[(Sense, &str)] = &[
    (Sense::SOURCE, "sfboiq"),
    (Sense::SPARE, "ahtmcivubws"),
    (Sense::TARGET, "dtegzf"),
    (Sense::LEFT, "l"),
    (Sense::RIGHT, "r"),
];

/// The initials that name the first peg even if the first move does not leave it.
pub const PLAIN_INITIALS: &str = "sl";

/// The longest listed word, in characters, in the scripts that are written without spaces.
pub const LONGEST_UNSPACED: usize = 4;

/// Room for every word, so that the table never grows while the program starts.
const EXPECTED_WORDS: usize = 890;

/// A word's first 8 bytes and its next 16; no listed word has more. Numbers are quick to hash.
type Key = (u64, u128);

/// A word of the lexicon.
#[derive(Clone, Debug)]
pub struct Entry {
    pub word: CompactString,
    pub sense: Sense,
}

static ENTRIES: LazyLock<Lookup<Key, Entry>> = LazyLock::new(|| {
    let mut entries = Lookup::with_capacity(EXPECTED_WORDS);
    for (word, sense) in listings() {
        let Some(key) = key(word.as_bytes()) else { continue };
        entries.get_or_insert(key, Entry { word: word.into(), sense }).sense |= sense;
    }
    entries
});

/// Each word, once for each of its senses.
pub(super) fn listings() -> impl Iterator<Item = (&'static str, Sense)> {
    let counting = COUNTING.iter().map(|&words| (Sense::COUNTED, words));
    let lists = WORDS.iter().copied().chain(counting);
    lists.flat_map(|(sense, words)| words.split_ascii_whitespace().map(move |word| (word, sense)))
}

#[inline]
fn key(word: &[u8]) -> Option<Key> {
    let (head, tail) = word.split_at(word.len().min(size_of::<u64>()));
    if tail.len() > size_of::<u128>() {
        return None;
    }
    let head = head.iter().rfold(0, |key, byte| key << 8 | u64::from(byte.to_ascii_lowercase()));
    let tail = tail.iter().rfold(0, |key, byte| key << 8 | u128::from(byte.to_ascii_lowercase()));
    Some((head, tail))
}

/// The entry of a word, whatever the case of its ASCII letters.
#[inline]
pub fn entry(word: &[u8]) -> Option<&'static Entry> {
    ENTRIES.get(&key(word)?)
}

/// What a word, in lower case, can mean.
pub fn sense(word: &str) -> Sense {
    entry(word.as_bytes()).map_or(Sense::empty(), |entry| entry.sense)
}

/// The number that a word, in lower case, spells.
pub fn spelled_number(word: &str) -> Option<i64> {
    NUMBERS.split(' ').zip(1..).find(|&(number, _)| number == word).map(|(_, value)| value)
}

/// The pegs that a label, in lower case, can name.
pub fn peg_roles(label: &str) -> Sense {
    if label.len() == 1 {
        let fitting = INITIALS.iter().filter(|(_, letters)| letters.contains(label));
        return fitting.map(|&(sense, _)| sense).collect();
    }
    sense(label.trim_end_matches(|c: char| c.is_ascii_digit())) & Sense::LABEL
}
