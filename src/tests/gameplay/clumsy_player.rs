//! Tests that a simulated newcomer, with poor aim and timing, can swing down the main avenue from a
//! standing start. The assists are tuned against this test.

use glam::{DVec2, DVec3};

use crate::city::City;
use crate::math::{Random, Ray, Vector, trig};
use crate::sim::{self, Buttons, Command, DT, Event, Side, State, Tuning};
use crate::world::{Layer, Layers};

const SWINGS: u32 = 10;
const SEEDS: u64 = 5;
const TRIES: u64 = 60;

/// Totals over all attempts: the hooks fired and caught, and the attempts that chained every swing.
#[derive(Debug, Default)]
struct Tally {
    clicks: u32,
    catches: u32,
    chains: u32,
    tries: u32,
    speed_sum: f64,
}

struct Attempt<'a> {
    city: &'a City,
    tuning: &'a Tuning,
    state: State,
    aim: DVec3,
    movement: DVec2,
    distance: f64,
    events: Vec<Event>,
}

#[test]
fn a_clumsy_player_chains_ten_swings() {
    let cities: Vec<City> = (1..=SEEDS).map(|seed| City::newest(seed, 16)).collect();
    let tally = |tuning: &Tuning, forward: bool| {
        let mut tally = Tally::default();
        for (city, index) in
            cities.iter().flat_map(|city| (0..TRIES).map(move |index| (city, index)))
        {
            let state = State::resting_on(city.numbered(0).start, &city.world);
            let movement = DVec2::X * f64::from(forward);
            let mut attempt = Attempt {
                city,
                tuning,
                state,
                aim: DVec3::X,
                movement,
                distance: 0.0,
                events: Vec::new(),
            };
            let outcome =
                attempt.chain(&mut Random::new(city.id.seed, "clumsy", index), &mut tally);
            let speed = attempt.distance / attempt.state.seconds();
            tally.tries += 1;
            if outcome.is_ok() && speed >= 25.0 {
                tally.chains += 1;
                tally.speed_sum += speed;
            }
        }
        let [caught, chained] = [(tally.catches, tally.clicks), (tally.chains, tally.tries)]
            .map(|(part, all)| f64::from(part) / f64::from(all));
        let speed = tally.speed_sum / f64::from(tally.chains.max(1));
        println!(
            "forward {forward}: {:.1}% caught, {:.1}% chained, at {speed:.1} m/s",
            caught * 100.0,
            chained * 100.0
        );
        (caught, chained)
    };
    let assisted = [true, false].map(|forward| tally(&Tuning::default(), forward));
    println!("with assists off:");
    let bare = [true, false].map(|forward| tally(&Tuning::default().without_assists(), forward));
    assert!(
        assisted.iter().all(|&(caught, chained)| caught >= 0.95 && chained >= 0.9),
        "{assisted:?}"
    );
    assert!(bare.iter().zip(assisted).all(|(bare, assisted)| bare.1 < assisted.1));
}

impl Attempt<'_> {
    /// Tries to chain `SWINGS` swings, and returns the reason if the attempt fails.
    fn chain(&mut self, random: &mut Random, tally: &mut Tally) -> Result<(), &'static str> {
        let mut swings = 0;
        while swings < SWINGS {
            let side = random.pick(&Side::BOTH);
            let error = random.direction();
            let wall = self.wall(side, random.between(25.0, 35.0).to_radians());
            self.aim = trig::rotated(
                wall,
                error.across(wall).normalize(),
                8_f64.to_radians() * random.unit().sqrt(),
            );
            tally.clicks += 1;
            let held = Buttons::default().with(side.button());
            while !self
                .events
                .iter()
                .any(|event| matches!(event, Event::Bit { .. } | Event::Missed { .. }))
            {
                self.tick(held)?;
            }
            if let Some(anchor) = self.state.hooks[side as usize].rope().map(|rope| rope.anchor) {
                tally.catches += 1;
                swings += 1;
                let release = random.between(10.0, 35.0).to_radians();
                while trig::atan2(
                    self.state.ball.position.x - anchor.x,
                    anchor.y - self.state.ball.position.y,
                ) < release
                {
                    self.tick(held)?;
                }
            }
            // Wait for as long as a person takes to pick the next wall.
            for _ in 0..(random.between(0.2, 0.5) / DT) as u32 {
                self.tick(Buttons::default())?;
            }
        }
        Ok(())
    }

    /// The direction to a visible wall about 40 m ahead and `elevation` up, on `side` if possible.
    fn wall(&self, side: Side, elevation: f64) -> DVec3 {
        let (ball, streets) = (self.state.ball.position, &self.city.plan.streets);
        let half_street = streets.streets[streets.main].section.width / 2.0;
        let towards = |ahead: f64, sign: f64, elevation: f64| {
            let across = self.city.numbered(0).start.z + sign * half_street - ball.z;
            trig::raised(DVec3::new(ahead, 0.0, across).normalize(), elevation)
        };
        let is_visible = |direction: &DVec3| {
            let ray = Ray { origin: ball, direction: *direction, length: 75.0 };
            self.city.world.ray(ray, Layers::MASSIVE).is_some_and(|it| {
                it.solid.layer == Layer::Building && ray.at(it.distance).x > ball.x + 25.0
            })
        };
        let places = [1.0, 0.6, 0.25].into_iter().flat_map(|fraction| {
            [40.0, 33.0, 47.0, 27.0, 54.0].into_iter().flat_map(move |ahead| {
                [1.0, -1.0].map(|flip| (ahead, side.sign() * flip, elevation * fraction))
            })
        });
        places
            .map(|(ahead, sign, elevation)| towards(ahead, sign, elevation))
            .find(is_visible)
            .unwrap_or(towards(40.0, side.sign(), elevation))
    }

    fn tick(&mut self, buttons: Buttons) -> Result<(), &'static str> {
        sim::step(
            &mut self.state,
            Command::new(buttons, self.aim, self.movement),
            &self.city.world,
            self.tuning,
            &mut self.events,
        );
        self.distance += self.state.ball.velocity.length() * DT;
        match self.state.ball.position.y {
            _ if self.events.iter().any(Event::is_hard_hit) => Err("a hard hit"),
            ..2.0 => Err("down on the street"),
            _ if self.state.seconds() > 40.0 => Err("stuck"),
            _ => Ok(()),
        }
    }
}
