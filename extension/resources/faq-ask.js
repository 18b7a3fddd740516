/*!
 * Offers similar questions and pages while a question is typed.
 */

const PAUSE = 400;
const MIN_LENGTH = 4;
const form = document.getElementById( 'footpath-askquestion' );
const { question, text, compared } = form.elements;
const api = new mw.Api( { parameters: { formatversion: 2, uselang: mw.config.get( 'wgUserLanguage' ) } } );
const list = document.getElementById( 'footpath-similar' ) || document.createElement( 'div' );
let latest = 0;

function compare() {
	const asked = question.value;
	const turn = ++latest;
	if ( asked.trim().length < MIN_LENGTH ) {
		list.textContent = '';
		return;
	}
	api.post( { action: 'footpathsimilar', text: asked + '\n' + text.value } ).then( ( answer ) => {
		if ( turn === latest ) {
			list.innerHTML = answer.footpathsimilar.html;
			compared.value = asked;
		}
	} );
}

if ( !list.id ) {
	list.id = 'footpath-similar';
	list.setAttribute( 'aria-live', 'polite' );
	question.closest( '.cdx-field' ).after( list );
	compare();
}
question.addEventListener( 'input', mw.util.debounce( compare, PAUSE ) );
