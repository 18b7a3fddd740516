<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Demand\OrdinaryEdit;
use MediaWiki\Message\Message;
use MediaWiki\Title\Title;
use MediaWiki\User\User;
use StatusValue;

/** The forms that rename a topic, hide it or turn it into a page. Each makes an ordinary edit. */
class EditorTools {

	private readonly IContextSource $context;

	public function __construct(
		private readonly TopicRenderer $view,
		private readonly ChoicePage $choices,
		private readonly Topic $topic
	) {
		$this->context = $view->lists->context;
	}

	public static function mayChoose( User $user ): bool {
		return $user->isNamed() && $user->probablyCan( 'edit', ChoicePage::title() );
	}

	public function html(): string {
		$lists = $this->view->lists;
		$request = $this->context->getRequest();
		$name = $this->view->tree->name( $this->topic );
		$forms = '';
		if ( self::mayChoose( $this->context->getUser() ) ) {
			$typed = $request->getText( 'name', $name );
			$field = $lists->field( 'name', $typed, 'footpath-topics-name', 'footpath-topics-rename' );
			$forms .= $lists->form( [ 'do' => 'rename' ], $field . $this->help( 'rename' ) )
				. $lists->form( [ 'do' => 'hide' ], $lists->button( 'footpath-topics-hide' ) . $this->help( 'hide' ) );
		}
		$title = $request->getVal( 'page' )
			?? Overview::firstFree( Overview::titlesFor( $this->topic, $name ) )->getText();
		$field = $lists->field( 'page', $title, 'footpath-topics-page-title', 'footpath-topics-create' );
		$forms .= $lists->form( [ 'do' => 'create' ], $field . $this->help( 'create' ) );
		return $this->view->details( 'tools', $forms, $request->wasPosted() );
	}

	public function htmlWhileHidden(): string {
		$lists = $this->view->lists;
		return $this->view->tree->choice( $this->topic->id )->hidden
			? $lists->notice( 'footpath-topics-is-hidden' )
				. $lists->form( [ 'do' => 'show' ], $lists->button( 'footpath-topics-show' ) )
			: $lists->notice( 'footpath-topics-parent-hidden' );
	}

	/** @return StatusValue With the address to go on to */
	public function act(): StatusValue {
		$request = $this->context->getRequest();
		$action = $request->getText( 'do' );
		if ( $action === 'create' ) {
			return $this->create( Title::newFromText( $request->getText( 'page' ) ) );
		}
		$status = match ( $action ) {
			'hide' => $this->choose( ChoicePage::HIDE, '', 'hide' ),
			'show' => $this->choose( ChoicePage::HIDE, null, 'show' ),
			'rename' => $this->rename( trim( preg_replace( '/\s+/u', ' ', $request->getText( 'name' ) ) ) ),
			default => StatusValue::newFatal( 'nosuchactiontext' ),
		};
		return $status->isOK() ? StatusValue::newGood( Topic::specialPage( $this->topic->id )->getFullURL() ) : $status;
	}

	private function rename( string $name ): StatusValue {
		return match ( true ) {
			mb_strlen( $name ) > Choice::MAX_NAME =>
				StatusValue::newFatal( 'footpath-topics-bad-name', Message::numParam( Choice::MAX_NAME ) ),
			$name === $this->view->tree->choice( $this->topic->id )->name => StatusValue::newGood(),
			$name === '' => $this->choose( ChoicePage::NAME, null, 'unname' ),
			default => $this->choose( ChoicePage::NAME, '|' . wfEscapeWikiText( $name ), 'name', $name ),
		};
	}

	private function choose( string $function, ?string $rest, string $summaryKey, string $name = '' ): StatusValue {
		$summary = $this->view->message( "summary-$summaryKey" )->params( $this->topic->id )->plaintextParams( $name );
		return $this->choices->edit( $this->context, $function, $this->topic->id, $rest, $summary );
	}

	private function create( ?Title $page ): StatusValue {
		if ( !$page?->canExist() || !$page->isWikitextPage() ) {
			return StatusValue::newFatal( 'footpath-topics-bad-title' );
		}
		if ( $page->exists() ) {
			$target = OrdinaryEdit::target( $page );
			return StatusValue::newFatal( 'footpath-topics-title-exists', $target, $this->topic->id );
		}
		$status = Overview::create( $this->context, $page, $this->topic, $this->view->tree->name( $this->topic ) );
		return $status->isOK() ? StatusValue::newGood( $page->getFullURL() ) : $status;
	}

	private function help( string $action ): string {
		return $this->view->note( $this->view->message( "$action-help" )
			->params( OrdinaryEdit::target( ChoicePage::title() ), $this->topic->id )->parse() );
	}
}
