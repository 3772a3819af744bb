//! Packs the data's image for `cilica_unpack`, whose format `docs/runtime.md` gives.
//!
//! Half of a small module is data, and most of that is zeroes, UTF-16 text and type data that repeats. The format
//! stays in whole bytes, so that a server's compression still works on it.

use wasm_encoder::Encode;

const HASH_BITS: u32 = 16;
const SHORTEST_REPEAT: usize = 4;
/// How many earlier occurrences are tried at each position.
const ATTEMPTS: usize = 24;
/// A run or a repeat this long is taken without looking inside it, which keeps the search linear.
const SURE_LENGTH: usize = 96;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Literal,
    /// Each byte is followed by a zero.
    Wide,
    Repeat,
    Zeroes,
}

/// The cheapest known way to reach a position with a last token of some kind.
#[derive(Clone, Copy)]
struct Step {
    cost: u32,
    /// Where the token starts, and how many bytes back a repeat reads.
    start: u32,
    distance: u32,
    kind: Kind,
}

/// One lane for each kind of token that the next byte could extend, and one for the rest.
type Lanes = [Step; 3];

fn number_size(value: usize) -> u32 {
    value.max(1).ilog2() / 7 + 1
}

fn cheapest(lanes: &Lanes) -> Step {
    *lanes.iter().min_by_key(|step| step.cost).expect("there are three")
}

/// Earlier positions with the same first bytes, nearest first.
struct Occurrences {
    latest: Vec<u32>,
    previous: Vec<u32>,
}

impl Occurrences {
    fn insert(&mut self, image: &[u8], position: usize) {
        if let Some(word) = image[position..].first_chunk() {
            let hash = u32::from_le_bytes(*word).wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS);
            self.previous[position] = std::mem::replace(&mut self.latest[hash as usize], position as u32);
        }
    }

    fn before(&self, position: usize) -> impl Iterator<Item = usize> {
        let earlier = |&at: &usize| Some(self.previous[at]).filter(|&earlier| earlier != NONE).map(|at| at as usize);
        std::iter::successors(earlier(&position), earlier).take(ATTEMPTS)
    }
}

/// Finds the cheapest tokens as a shortest path through the positions.
fn choose(image: &[u8]) -> Vec<Lanes> {
    let unreached = Step { cost: u32::MAX, start: 0, distance: 0, kind: Kind::Zeroes };
    let mut steps = vec![[unreached; 3]; image.len() + 1];
    steps[0][2].cost = 0;
    let mut occurrences = Occurrences { latest: vec![NONE; 1 << HASH_BITS], previous: vec![NONE; image.len()] };
    let mut resume = 0;
    for position in 0..image.len() {
        occurrences.insert(image, position);
        if position < resume {
            continue;
        }
        let (lanes, rest) = (steps[position], &image[position..]);
        let base = cheapest(&lanes).cost;
        let fresh = |kind, cost, distance| Step { cost: base + cost, start: position as u32, distance, kind };
        let mut offer = |length: usize, step: Step| {
            let known = &mut steps[position + length][(step.kind as usize).min(2)];
            if step.cost < known.cost {
                *known = step;
            }
        };
        for (kind, width) in [(Kind::Literal, 1), (Kind::Wide, 2)] {
            if kind == Kind::Literal || rest.get(1) == Some(&0) {
                let own = lanes[kind as usize];
                offer(width, Step { cost: own.cost.saturating_add(1), ..own });
                offer(width, fresh(kind, 2, 0));
            }
        }
        let mut longest = rest.iter().take_while(|&&byte| byte == 0).count();
        if longest > 0 {
            offer(longest, fresh(Kind::Zeroes, number_size(longest << 2), 0));
        }
        for earlier in occurrences.before(position) {
            let length = rest.iter().zip(&image[earlier..]).take_while(|(own, other)| own == other).count();
            let distance = position - earlier;
            // A nearer occurrence has already offered the shorter lengths.
            for length in (longest + 1).max(SHORTEST_REPEAT).max(length.saturating_sub(SURE_LENGTH))..=length {
                offer(length, fresh(Kind::Repeat, number_size(length << 2) + number_size(distance), distance as u32));
            }
            longest = longest.max(length);
            if longest >= SURE_LENGTH {
                break;
            }
        }
        if longest >= SURE_LENGTH {
            resume = position + longest;
        }
    }
    steps
}

/// The stream that writes `image` at `address`.
pub fn pack(image: &[u8], address: u32) -> Vec<u8> {
    let steps = choose(image);
    let mut tokens = Vec::new();
    let mut end = image.len();
    while end > 0 {
        let step = cheapest(&steps[end]);
        tokens.push((step, &image[step.start as usize..end]));
        end = step.start as usize;
    }
    let mut stream = Vec::new();
    address.encode(&mut stream);
    for (step, bytes) in tokens.into_iter().rev() {
        let stride = if step.kind == Kind::Wide { 2 } else { 1 };
        (((bytes.len() / stride) as u32) << 2 | step.kind as u32).encode(&mut stream);
        match step.kind {
            Kind::Literal | Kind::Wide => stream.extend(bytes.iter().step_by(stride)),
            Kind::Repeat => step.distance.encode(&mut stream),
            Kind::Zeroes => {}
        }
    }
    // The token that ends the stream is a zero, which the memory after it already holds.
    stream
}
