"""Short texts on the subjects of the Pizza ontology, the Unified Astronomy Thesaurus and hostile.ttl."""

PIZZAS = """\
A Margherita pizza is a simple pizza with a tomato topping and a mozzarella topping. Pizzas are baked in a wood-fired
oven. The pizza base is made from pizza dough, and the pizza dough rests overnight. A sourdough pizza has a chewy
crust. Our sourdough pizzas are baked in the wood-fired oven for ninety seconds.

Cheese toppings such as mozzarella and burrata melt quickly. The smoked cheese topping comes from Italy. Vegetable
toppings such as artichokes and spinach are added before baking. Meat toppings such as salami and spinach are popular.
A pizza consists of a pizza base and toppings. A calzone is a folded pizza. Mozzarella is a soft cheese.

Luigi ordered a Margherita and two vegetarian pizzas. Maria bought an American Hot. Luigi ate a vanilla ice cream, and
Maria ate an ice cream. The vanilla ice cream is made in the kitchen. Countries such as Italy and Spain export cheese.
The chef prepared a spicy pizza with a deep pan base. A dessert pizza is an ice cream that is served on a pizza base.
"""

STARS = """\
Neutron stars are formed in supernovae. A millisecond pulsar is a neutron star that spins very fast. Astronomers found
a transitional millisecond pulsar in a globular cluster. The transitional millisecond pulsar draws gas from its
companion star. A Type Ia supernova destroys a white dwarf.

Spiral and elliptical galaxies hold a supermassive black hole. An active galactic nucleus (AGN) shines when the black
hole swallows gas. The AGN drives a galactic outflow. The galactic outflow heats the interstellar medium of the Milky
Way.

Exoplanets such as hot Jupiters and lava planets orbit close to their stars. The lava planets have a magma ocean. A
star like the Sun appears on the Hertzsprung-Russell diagram. Tom Hale observed Jupiter with a radio telescope. H II
regions surround young stars. The magma ocean cools slowly.
"""

ZOO = """\
Mammals such as whales and dolphins live in the sea. Fish such as whales and sharks are large. A whale is a mammal
that lives in the sea. A whale is a fish that is hunted for oil. A mammal is a machine that eats. A shark consists of
a tail and fins. A long tail helps a shark. A mammal consists of lungs and bones. The shark lost a long tail.

Mammals such as Flipper and Keiko perform tricks. Machines such as Keiko and Robby need oil. A dolphin ate a fish. A
whale ate a fish. A seal ate a fish. The seals sleep. Marine turtles are reptiles. A young sea turtle ate the larvae.
Visitors fill the aquarium, and the visitors need hearing aids and a cane. The zoo buys tablets from Apple. The net is
of fiber.
"""
